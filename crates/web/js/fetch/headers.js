'use strict';
// https://fetch.spec.whatwg.org/#headers-class

const host = require('../host.js');
const { definePairIteration, sortedByName, toPairs, withPair } = require('../pairs.js');
const { defineInterface, requireArguments, showAs, typeError } = require('../webidl.js');

/** @import { Pair, PairsInit } from '../pairs.js' */

/** @typedef {'none' | 'request' | 'response' | 'immutable'} Guard */

const FORBIDDEN_IN_REQUESTS = [
  'accept-charset accept-encoding access-control-request-headers access-control-request-method connection',
  'content-length cookie cookie2 date dnt expect host keep-alive origin referer set-cookie te trailer',
  'transfer-encoding upgrade user-agent via',
].flatMap((names) => names.split(' '));

/**
 * A browser silently drops the headers that only it may set.
 * @param {Guard} guard
 * @param {string} name
 */
function isForbidden(guard, name) {
  if (host.allowsForbiddenHeaders) return false;
  if (guard === 'response') return name === 'set-cookie' || name === 'set-cookie2';
  return guard === 'request' && (FORBIDDEN_IN_REQUESTS.includes(name) || /^(proxy|sec)-/.test(name));
}

/** @param {string} text */
function isToken(text) {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(text);
}

/**
 * @param {unknown} name
 * @param {string} member
 */
function toName(name, member) {
  const text = `${name}`;
  if (!isToken(text)) throw typeError(member, 'Invalid name');
  return text.toLowerCase();
}

/**
 * @param {unknown} value
 * @param {string} member
 */
function toValue(value, member) {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (text.includes('\0') || /[\n\r\u0100-\uffff]/.test(text)) throw typeError(member, 'Invalid value');
  return text;
}

/** @type {(headers: Headers) => { pairs: Pair[], guard: Guard }} */
let stateOf;

class Headers {
  #state = { pairs: /** @type {Pair[]} */ ([]), guard: /** @type {Guard} */ ('none') };

  static {
    stateOf = (headers) => headers.#state;
    definePairIteration(this, (headers) => headers.#sortedAndCombined());
    showAs(this, (headers) => Object.fromEntries(headers.#sortedAndCombined()));
  }

  /** @param {PairsInit | Headers} [init] */
  constructor(init = undefined) {
    if (init === undefined) return;
    const pairs = toPairs(/** @type {PairsInit} */ (init), 'Headers');
    this.#state.pairs = pairs.map(([name, value]) => [toName(name, 'Headers'), toValue(value, 'Headers')]);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    const member = 'Headers.append';
    requireArguments(arguments.length, 2, member);
    this.#update(member, [...this.#state.pairs, [toName(name, member), toValue(value, member)]]);
  }

  /** @param {string} name */
  delete(name) {
    const unwanted = toName(name, 'Headers.delete');
    const others = this.#state.pairs.filter((pair) => pair[0] !== unwanted);
    this.#update('Headers.delete', others);
  }

  /** @param {string} name */
  get(name) {
    const values = this.#valuesOf(toName(name, 'Headers.get'));
    return values.length ? values.join(', ') : null;
  }

  getSetCookie() {
    return this.#valuesOf('set-cookie');
  }

  /** @param {string} name */
  has(name) {
    return this.#valuesOf(toName(name, 'Headers.has')).length > 0;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const member = 'Headers.set';
    requireArguments(arguments.length, 2, member);
    this.#update(member, withPair(this.#state.pairs, toName(name, member), toValue(value, member)));
  }

  /** @param {string} name */
  #valuesOf(name) {
    return this.#state.pairs.filter((pair) => pair[0] === name).map((pair) => pair[1]);
  }

  /**
   * @param {string} member
   * @param {Pair[]} pairs
   */
  #update(member, pairs) {
    const { guard } = this.#state;
    if (guard === 'immutable') throw typeError(member, 'Headers are immutable');
    this.#state.pairs = pairs.filter(([name]) => !isForbidden(guard, name));
  }

  #sortedAndCombined() {
    /** @type {Pair[]} */
    const combined = [];
    for (const [name, value] of sortedByName(this.#state.pairs)) {
      const last = combined.at(-1);
      if (last?.[0] === name && name !== 'set-cookie') last[1] += `, ${value}`;
      else combined.push([name, value]);
    }
    return combined;
  }
}

defineInterface(Headers);

/**
 * @param {Headers} headers
 * @param {Guard} guard
 */
function guardHeaders(headers, guard) {
  const state = stateOf(headers);
  state.guard = guard;
  if (state.pairs.length > 0) state.pairs = state.pairs.filter((pair) => !isForbidden(guard, pair[0]));
  return headers;
}

/** @param {Headers} headers */
function makeImmutable(headers) {
  return guardHeaders(headers, 'immutable');
}

/** The headers of a response, which need no checking. @param {Pair[]} pairs With names in lower case. */
function receivedHeaders(pairs) {
  const headers = new Headers();
  const state = stateOf(headers);
  for (let i = 0; i < pairs.length; i++) if (!isForbidden('response', pairs[i][0])) state.pairs.push(pairs[i]);
  state.guard = 'immutable';
  return headers;
}

/** @param {Headers} headers */
function cloneHeaders(headers) {
  const copy = new Headers();
  Object.assign(stateOf(copy), stateOf(headers));
  return copy;
}

module.exports = { Headers, cloneHeaders, guardHeaders, isToken, makeImmutable, receivedHeaders };
