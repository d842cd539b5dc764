'use strict';
// https://url.spec.whatwg.org/#interface-urlsearchparams

const { definePairIteration, sortedByName, toPairs, withPair } = require('./pairs.js');
const { encodeQueryPart, parseQuery } = require('./url.native');
const { defineInterface, inspectCustom, isObject, requireArguments, toUSVString } = require('./webidl.js');

/** @import { Pair, PairsInit } from './pairs.js' */

/** @param {string} query */
function queryToPairs(query) {
  const parts = parseQuery(query.startsWith('?') ? query.slice(1) : query);
  /** @type {Pair[]} */
  const pairs = [];
  for (let i = 0; i < parts.length; i += 2) pairs.push([parts[i], parts[i + 1]]);
  return pairs;
}

/** @param {Pair[]} pairs */
function pairsToQuery(pairs) {
  return pairs.map(([name, value]) => `${encodeQueryPart(name)}=${encodeQueryPart(value)}`).join('&');
}

/**
 * @param {unknown} name
 * @param {unknown} [value]
 * @returns {(pair: Pair) => boolean}
 */
function matching(name, value) {
  const wantedName = toUSVString(name);
  const wantedValue = value === undefined ? undefined : toUSVString(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

// Makes `params` mirror a URL's query.
/** @type {(params: URLSearchParams, query: string, onChange: (query: string) => void) => void} */
let bindToQuery;

class URLSearchParams {
  /** @type {Pair[]} */
  #pairs;
  /** @type {((query: string) => void) | undefined} */
  #onChange;

  static {
    definePairIteration(this, (params) => params.#pairs);
    bindToQuery = (params, query, onChange) => {
      params.#pairs = queryToPairs(query);
      params.#onChange = onChange;
    };
  }

  /** @param {string | PairsInit} [init] */
  constructor(init = '') {
    this.#pairs = isObject(init)
      ? toPairs(init, 'URLSearchParams').map(([name, value]) => [toUSVString(name), toUSVString(value)])
      : queryToPairs(toUSVString(init));
  }

  /** @param {Pair[]} pairs */
  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(pairsToQuery(pairs));
  }

  get size() {
    return this.#pairs.length;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  append(name, value) {
    requireArguments(arguments.length, 2, 'URLSearchParams.append');
    this.#pairs.push([toUSVString(name), toUSVString(value)]);
    this.#update(this.#pairs);
  }

  /**
   * @param {string} name
   * @param {string} [value]
   */
  delete(name, value = undefined) {
    requireArguments(arguments.length, 1, 'URLSearchParams.delete');
    const matches = matching(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'URLSearchParams.get');
    return this.#pairs.find(matching(name))?.[1] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    requireArguments(arguments.length, 1, 'URLSearchParams.getAll');
    return this.#pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  /**
   * @param {string} name
   * @param {string} [value]
   */
  has(name, value = undefined) {
    requireArguments(arguments.length, 1, 'URLSearchParams.has');
    return this.#pairs.some(matching(name, value));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    requireArguments(arguments.length, 2, 'URLSearchParams.set');
    this.#update(withPair(this.#pairs, toUSVString(name), toUSVString(value)));
  }

  sort() {
    this.#update(sortedByName(this.#pairs));
  }

  toString() {
    return pairsToQuery(this.#pairs);
  }

  /**
   * @param {number} _depth
   * @param {object} options
   * @param {(value: unknown, options: object) => string} inspect
   */
  [inspectCustom](_depth, options, inspect) {
    const items = this.#pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    return `${this.constructor.name} {${items.length ? ` ${items.join(', ')} ` : ''}}`;
  }
}

defineInterface(URLSearchParams);

module.exports = { URLSearchParams, bindToQuery };
