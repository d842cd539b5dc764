'use strict';
// https://w3c.github.io/ServiceWorker/#cache-objects

const { isUnusable } = require('#web/fetch/body.js');
const { receivedHeaders } = require('#web/fetch/headers.js');
const { Request } = require('#web/fetch/request.js');
const { createResponse, stateOf } = require('#web/fetch/response.js');
const host = require('#web/host.js');
const { promiseThen } = require('#web/intrinsics.js');
const {
  defineInterface,
  interfaceOf,
  internal,
  isObject,
  requireArguments,
  requireInternal,
  toDictionary,
  toSequence,
  typeError,
} = require('#web/webidl.js');
const native = require('./caches.native');
const { afterRoundTrip, ask, promiseOf, storageOrigin } = require('./client.js');

/**
 * @typedef {InstanceType<typeof Request>} AnyRequest
 * @typedef {InstanceType<typeof import('#web/fetch/response.js').Response>} AnyResponse
 * @typedef {{ ignoreSearch?: boolean, ignoreMethod?: boolean, ignoreVary?: boolean, cacheName?: string }} Options
 * @typedef {[string, string][]} Pairs
 * @typedef {{ id: number, url: string, sent: Pairs, received: Pairs, hasBody: boolean, response: { status: number } }} Entry
 */

/** @param {any} input @returns {AnyRequest} */
const toRequest = (input) =>
  isObject(input) && interfaceOf(input) === 'Request' ? /** @type {any} */ (input) : new Request(input);
/** @param {string} url */
const pathOf = (url) => url.split(/[?#]/)[0];
/** @param {Pairs} headers @param {string} name */
const valueIn = (headers, name) => headers.find((pair) => pair[0] === name)?.[1] ?? null;
/** @param {string | null} vary @returns {string[]} */
const namesIn = (vary) => vary?.toLowerCase().match(/[^\s,]+/g) ?? [];
/** @param {AnyRequest | AnyResponse} message @returns {Pairs} */
const pairsOf = (message) => [.../** @type {any} */ (message.headers)];

/**
 * https://w3c.github.io/ServiceWorker/#query-cache
 * @param {number} cache
 * @param {AnyRequest | undefined} request
 * @param {Options} options
 * @returns {Entry[]}
 */
function query(cache, request, { ignoreMethod, ignoreSearch, ignoreVary }) {
  if (request && request.method !== 'GET' && !ignoreMethod) return [];
  /** @type {Entry[]} */
  const all = native.entries(cache, request && pathOf(request.url)).map(([id, head]) => ({ id, ...JSON.parse(head) }));
  if (!request) return all;
  return all.filter(
    ({ url, sent, received }) =>
      (ignoreSearch || url.split('#')[0] === request.url.split('#')[0]) &&
      (ignoreVary ||
        namesIn(valueIn(received, 'vary')).every((name) => valueIn(sent, name) === request.headers.get(name))),
  );
}

/** @param {number} cache @param {Entry} entry */
function responseOf(cache, { id, response, received, hasBody }) {
  const body = hasBody ? host.bodyOf(native.bodyOf(cache, id), true) : null;
  return createResponse({ ...response, headers: receivedHeaders(received), body });
}

/** @param {number} cache @param {AnyRequest} request @param {Options} options */
function firstMatch(cache, request, options) {
  const [entry] = query(cache, request, options);
  return entry && responseOf(cache, entry);
}

/** @param {AnyRequest} request @param {string} member */
function requireStorable({ url, method }, member) {
  if (!url.startsWith('http')) throw typeError(member, `Request scheme '${url.split(':')[0]}' is unsupported`);
  if (method !== 'GET') throw typeError(member, `Request method '${method}' is unsupported`);
}

/**
 * Stores all the responses at once, when the last of their bodies has been read.
 * @param {number} cache
 * @param {[AnyRequest, AnyResponse][]} pairs
 * @param {string} member
 * @param {(value: undefined) => void} resolve
 * @param {(error: unknown) => void} reject
 */
function store(cache, pairs, member, resolve, reject) {
  for (const [, response] of pairs) {
    if (namesIn(response.headers.get('vary')).includes('*')) throw typeError(member, 'Vary header contains *');
    if (response.status === 206) throw typeError(member, 'Partial response (status code 206) is unsupported');
    if (isUnusable(stateOf(response).body)) throw typeError(member, 'Response body is already used');
  }
  /** @type {Uint8Array[]} */
  const bodies = [];
  let left = pairs.length + 1;
  const countDown = () => {
    if (--left > 0) return;
    for (const [index, [request, given]] of pairs.entries()) {
      const { body, headers: _, ...response } = stateOf(given);
      const head = { url: request.url, sent: pairsOf(request), received: pairsOf(given), hasBody: !!body, response };
      // Chromium keeps one response for a URL, whatever it varies on.
      for (const { id } of query(cache, request, { ignoreVary: true })) native.removeEntry(cache, id);
      native.add(cache, pathOf(request.url), JSON.stringify(head), bodies[index] ?? new Uint8Array());
    }
    afterRoundTrip('caches', () => resolve(undefined));
  };
  for (const [index, [, response]] of pairs.entries()) {
    const { body } = stateOf(response);
    if (body) body.read({ resolve: (bytes) => ((bodies[index] = bytes), countDown()), reject });
    else countDown();
  }
  countDown();
}

/** @param {number} cache @param {() => unknown[]} inputs @param {string} member */
function fetchAndStore(cache, inputs, member) {
  return promiseOf((resolve, reject) => {
    const requests = inputs().map(toRequest);
    requests.forEach((request) => requireStorable(request, member));
    const fetched = Promise.all(requests.map((request) => require('../network/fetch.js').fetch(request)));
    /** @param {AnyResponse[]} responses */
    const keep = (responses) => {
      if (!responses.every((response) => response.ok)) throw typeError(member, 'Request failed');
      store(
        cache,
        requests.map((request, index) => [request, responses[index]]),
        member,
        resolve,
        reject,
      );
    };
    promiseThen(promiseThen(fetched, keep), null, reject);
  });
}

/**
 * @template T
 * @param {string} member
 * @param {number} missing How many arguments too few were given.
 * @param {Options | undefined} options
 * @param {(options: Options) => T} steps
 */
const askCaches = (member, missing, options, steps) =>
  ask('caches', () => {
    requireArguments(1 - missing, 1, member);
    return steps(toDictionary(options, member));
  });

class Cache {
  #id;

  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    requireInternal(key, 'Cache');
    this.#id = id;
  }

  /** @param {unknown} request @param {Options} [options] */
  match(request, options = undefined) {
    return askCaches('Cache.match', 1 - arguments.length, options, (given) =>
      firstMatch(this.#id, toRequest(request), given),
    );
  }

  /** @param {unknown} [request] @param {Options} [options] */
  matchAll(request = undefined, options = undefined) {
    return askCaches('Cache.matchAll', 0, options, (given) =>
      Object.freeze(this.#query(request, given).map((entry) => responseOf(this.#id, entry))),
    );
  }

  /** @param {unknown} [request] @param {Options} [options] */
  keys(request = undefined, options = undefined) {
    return askCaches('Cache.keys', 0, options, (given) =>
      Object.freeze(this.#query(request, given).map(({ url, sent }) => new Request(url, { headers: sent }))),
    );
  }

  /** @param {unknown} request @param {Options} [options] */
  delete(request, options = undefined) {
    return askCaches('Cache.delete', 1 - arguments.length, options, (given) => {
      const found = query(this.#id, toRequest(request), given);
      for (const { id } of found) native.removeEntry(this.#id, id);
      return found.length > 0;
    });
  }

  /** @param {unknown} input @param {AnyResponse} response */
  put(input, response) {
    const [member, given] = ['Cache.put', arguments.length];
    return promiseOf((resolve, reject) => {
      requireArguments(given, 2, member);
      if (!isObject(response) || interfaceOf(response) !== 'Response')
        throw typeError(member, "parameter 2 is not of type 'Response'.");
      const request = toRequest(input);
      requireStorable(request, member);
      store(this.#id, [[request, response]], member, resolve, reject);
    });
  }

  /** @param {unknown} request */
  add(request) {
    return fetchAndStore(this.#id, () => [request], 'Cache.add');
  }

  /** @param {Iterable<unknown>} requests */
  addAll(requests) {
    return fetchAndStore(this.#id, () => toSequence(requests, 'Cache.addAll'), 'Cache.addAll');
  }

  /** @param {unknown} request @param {Options} options */
  #query(request, options) {
    return query(this.#id, request === undefined ? undefined : toRequest(request), options);
  }
}

/**
 * @template T
 * @param {string} method
 * @param {number} missing
 * @param {(origin: string, options: Options) => T} steps
 * @param {Options} [options]
 */
function askStorage(method, missing, steps, options = undefined) {
  const member = `CacheStorage.${method}`;
  return askCaches(member, missing, options, (given) =>
    steps(storageOrigin(member, 'Cache storage is disabled in this context.'), given),
  );
}

class CacheStorage {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'CacheStorage');
  }

  /** @param {string} name */
  open(name) {
    return askStorage('open', 1 - arguments.length, (origin) => new Cache(internal, native.open(origin, `${name}`)));
  }

  /** @param {string} name */
  has(name) {
    return askStorage('has', 1 - arguments.length, (origin) =>
      native.list(origin).some(([each]) => each === `${name}`),
    );
  }

  /** @param {string} name */
  delete(name) {
    return askStorage('delete', 1 - arguments.length, (origin) => native.remove(origin, `${name}`));
  }

  keys() {
    return askStorage('keys', 0, (origin) => native.list(origin).map(([name]) => name));
  }

  /** @param {unknown} input @param {Options} [options] */
  match(input, options = undefined) {
    /** @param {string} origin @param {Options} given */
    const search = (origin, given) => {
      const request = toRequest(input);
      const named = native
        .list(origin)
        .filter(([name]) => given.cacheName === undefined || name === `${given.cacheName}`);
      return named
        .values()
        .map(([, cache]) => firstMatch(cache, request, given))
        .find(Boolean);
    };
    return askStorage('match', 1 - arguments.length, search, options);
  }
}

defineInterface(Cache);
defineInterface(CacheStorage);

module.exports = { Cache, CacheStorage, caches: new CacheStorage(internal) };
