'use strict';
// https://fetch.spec.whatwg.org/#headers-class

const { definePairIteration, sortedByName, toPairs, withPair } = require('../pairs.js');
const { defineInterface, requireArguments, showAs, typeError } = require('../webidl.js');

/** @import { Pair, PairsInit } from '../pairs.js' */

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

/** @type {(headers: Headers) => { pairs: Pair[], immutable: boolean }} */
let stateOf;

class Headers {
  #state = { pairs: /** @type {Pair[]} */ ([]), immutable: false };

  static {
    stateOf = (headers) => headers.#state;
    definePairIteration(this, (headers) => headers.#sortedAndCombined());
    showAs(this, (headers) => Object.fromEntries(headers.#sortedAndCombined()));
  }

  /** @param {PairsInit | Headers} [init] */
  constructor(init = []) {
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
    if (this.#state.immutable) throw typeError(member, 'Headers are immutable');
    this.#state.pairs = pairs;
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

/** @param {Headers} headers */
function makeImmutable(headers) {
  stateOf(headers).immutable = true;
  return headers;
}

/** @param {Headers} headers */
function cloneHeaders(headers) {
  const copy = new Headers();
  Object.assign(stateOf(copy), stateOf(headers));
  return copy;
}

module.exports = { Headers, cloneHeaders, isToken, makeImmutable };
