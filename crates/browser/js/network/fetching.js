'use strict';
// One request and its response, for `fetch` and XMLHttpRequest: https://fetch.spec.whatwg.org/#fetching
// A response of the simulated server is known at once, and its parts then arrive in order, each in a task.
// A response of an outside host, or of the scenario's server, is passed on as it comes.

const { Headers, makeImmutable, receivedHeaders } = require('#web/fetch/headers.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES } = require('#web/fetch/response.js');
const outside = require('#web/outside.native');
const { parseHref } = require('#web/url.native');
const backend = require('../backend.native');
const cleanupSteps = require('../base/cleanup.js');
const { ORIGIN, isOkStatus } = require('../base/constants.js');
const { exchangeNow, isOutside, receive, receiveInOrder, respondTo } = require('../server.native');
const { queueTask } = require('../tasks.native');
const { STATUS_TEXTS } = require('./status-texts.js');

/**
 * @typedef {object} FetchResponse
 * @property {'basic' | 'cors' | 'error' | 'opaque' | 'opaqueredirect'} type
 * @property {string} url
 * @property {boolean} redirected
 * @property {number} status
 * @property {string} statusText
 * @property {InstanceType<typeof Headers>} headers
 * @property {Uint8Array[] | null} chunks Null if there is no body.
 * @property {number} latency How many milliseconds the headers usually take, with every redirect.
 * @property {number} interval The milliseconds from one chunk to the next.
 * @property {() => void} [keepCookies] Stores those that its responses have set.
 * @property {(receiver: Receiver) => void} [attach] For a response whose headers have just come from outside.
 *
 * @typedef {object} Receiver
 * @property {() => void} [onUploaded]
 * @property {() => void} onHeaders Also for a network error, after which nothing else comes.
 * @property {(chunk: Uint8Array, isLast: boolean) => void} onChunk An empty body is one empty chunk.
 * @property {() => void} [onEnd]
 * @property {() => void} [onBroken] The body has been cut short.
 *
 * @typedef {{ method: string, url: string, headers: Iterable<[string, string]>, body: Uint8Array | undefined }} FetchRequest
 */

const MAX_REDIRECTS = 20;
const OWN_ROOT = `${ORIGIN}/`;

/** @param {string} url */
const isCrossOrigin = (url) => url.startsWith('http') && !url.startsWith(OWN_ROOT);

/** @param {string} url @param {Record<string, unknown>} options */
const hasCredentials = (url, { credentials = 'same-origin' }) =>
  credentials === 'include' || (credentials === 'same-origin' && !isCrossOrigin(url));

/** @param {[text: string, url: string][]} received Emptied. */
function keepCookies(received) {
  for (const [text, url] of received.splice(0)) require('./cookies.js').writeCookie(text, url, 'http');
}

/**
 * A network error or an opaque response: the program sees no status, headers or body.
 * @param {FetchResponse['type']} type
 * @param {number} latency
 * @returns {FetchResponse}
 */
function filteredResponse(type, latency, url = '') {
  const headers = makeImmutable(new Headers());
  return { type, url, redirected: false, status: 0, statusText: '', headers, chunks: null, latency, interval: 0 };
}

/**
 * @param {number} status
 * @param {string} method
 */
function methodAfterRedirect(status, method) {
  const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST';
  return becomesGet ? 'GET' : method;
}

/**
 * Follows redirects: yields each request, is given its reply, and returns the last response.
 * @param {string} method
 * @param {string} url
 * @param {Record<string, unknown>} options A request's `mode`, `redirect` and `credentials`.
 * @param {[text: string, url: string][]} cookies Is given each `Set-Cookie` on the way.
 * @returns {Generator<[method: string, url: string], FetchResponse, [...ReturnType<typeof respondTo>, statusText?: string]>}
 */
function* followRedirects(method, url, options, cookies) {
  const { mode = 'cors', redirect = 'follow' } = options;
  let latency = 0;
  let hasLeftOrigin = false;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    hasLeftOrigin ||= isCrossOrigin(url);
    if ((hasLeftOrigin && mode === 'same-origin') || (url.startsWith('blob:') && method !== 'GET')) break;
    const { 0: reply, 1: interval, 2: statusText } = yield [method, url];
    const { 0: status, 1: pairs, 2: chunks, 3: delay } = reply;
    latency += delay;
    if (status === 0) break;
    for (const pair of pairs)
      if (pair[0] === 'set-cookie' && hasCredentials(url, options)) cookies.push([pair[1], url]);
    const headers = receivedHeaders(pairs);
    const location = REDIRECT_STATUSES.includes(status) ? headers.get('location') : null;
    const shownUrl = url.includes('#') ? url.split('#')[0] : url;
    if (location === null) {
      if (hasLeftOrigin && mode === 'no-cors') return filteredResponse('opaque', latency);
      const content = method === 'HEAD' ? [] : chunks;
      return {
        type: hasLeftOrigin ? 'cors' : 'basic',
        url: shownUrl,
        redirected: redirects > 0,
        status,
        statusText: statusText ?? STATUS_TEXTS[status] ?? '',
        headers,
        chunks: BODILESS_STATUSES.includes(status) ? null : content,
        latency,
        interval,
      };
    }
    if (redirect === 'manual') return filteredResponse('opaqueredirect', latency, shownUrl);
    const next = redirect === 'follow' && parseHref(location, url);
    if (!next || !next.startsWith('http')) break;
    [method, url] = [methodAfterRedirect(status, method), next];
  }
  return filteredResponse('error', latency);
}

/**
 * What is sent to a host that reads it, at one step of a chain of redirects.
 * @param {FetchRequest} request @param {Record<string, unknown>} options @param {string} method @param {string} url
 * @returns {[method: string, url: string, headers: [string, string][], body: Uint8Array]}
 */
function outgoing(request, options, method, url) {
  const isFirstHost = url.split('/')[2] === request.url.split('/')[2];
  const hasBody = method === request.method;
  const headers = [...request.headers].filter(
    ([name]) => (isFirstHost || !/^authorization$/i.test(name)) && (hasBody || !/^content-/i.test(name)),
  );
  const cookie = hasCredentials(url, options) && require('./cookies.js').readCookies(url, 'http');
  if (cookie) headers.push(['cookie', cookie]);
  return [method, url, headers, (hasBody && request.body) || new Uint8Array()];
}

/** As `outgoing`, with the headers that a browser adds. @type {typeof outgoing} */
function outgoingToBackend(request, options, method, url) {
  const sent = outgoing(request, options, method, url);
  const added = Object.entries({
    accept: options.mode === 'navigate' ? 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' : '*/*',
    'accept-language': Reflect.get(globalThis, 'navigator')?.language,
    origin: (isCrossOrigin(url) || !['GET', 'HEAD'].includes(method)) && ORIGIN,
    referer: isCrossOrigin(url) ? OWN_ROOT : Reflect.get(globalThis, 'location')?.href.split('#')[0],
    'user-agent': Reflect.get(globalThis, 'navigator')?.userAgent,
  });
  sent[2].push(...added.filter(([name, value]) => value && !sent[2].some(([own]) => own.toLowerCase() === name)));
  return sent;
}

/** Blocks for as long as the answer takes. @param {FetchRequest} request @param {Record<string, unknown>} options */
function fetchSync(request, options) {
  /** @type {[string, string][]} */
  const cookies = [];
  const chain = followRedirects(request.method, request.url, options, cookies);
  const isNavigation = options.mode === 'navigate';
  let step = chain.next();
  while (!step.done) {
    const build = backend.isForBackend(...step.value, isNavigation)
      ? outgoingToBackend
      : isOutside(...step.value) && outgoing;
    const outcome = build && exchangeNow(...build(request, options, ...step.value), isNavigation);
    step = chain.next(outcome ? [outcome[0], 0, outcome[1]] : respondTo(...step.value, isNavigation));
    keepCookies(cookies);
  }
  return step.value;
}

/**
 * Calls `onResponse` at once, unless an outside host or the scenario's server is asked.
 * @param {FetchRequest} request @param {Record<string, unknown>} options @param {(response: FetchResponse) => void} onResponse
 * @returns {() => void} Cancels such a request.
 */
function startFetch(request, options, onResponse) {
  /** @type {[string, string][]} */
  const cookies = [];
  const chain = followRedirects(request.method, request.url, options, cookies);
  const isNavigation = options.mode === 'navigate';
  /** @type {(() => void) | undefined} */
  let hangUp;
  /** @type {Receiver | undefined} */
  let receiver;

  function cancel() {
    hangUp?.();
    hangUp = undefined;
    cleanupSteps.delete(cancel);
  }

  /** @param {import('#web/outside.native').Part} part */
  function take(part) {
    if (part[0] === 'end' || part[0] === 'failure') cleanupSteps.delete(cancel);
    if (part[0] === 'head') {
      const pairs = part[3].map(([name, value]) => /** @type {[string, string]} */ ([name.toLowerCase(), value]));
      proceed(chain.next([[part[1], pairs, [], 0], 0, part[2]]), true);
    } else if (part[0] === 'chunk') receiver?.onChunk(part[1], false);
    else if (part[0] === 'end') {
      receiver?.onChunk(new Uint8Array(), true);
      receiver?.onEnd?.();
    } else if (receiver) receiver.onBroken?.();
    else onResponse(filteredResponse('error', 0));
  }

  /** @param {ReturnType<typeof chain.next>} step @param {boolean} hasArrived */
  function proceed(step, hasArrived) {
    if (hasArrived) keepCookies(cookies);
    if (step.done && cookies.length > 0) step.value.keepCookies = () => keepCookies(cookies);
    if (step.done && hasArrived && step.value.chunks)
      return onResponse({ ...step.value, attach: (given) => (receiver = given) });
    cancel();
    if (step.done) return onResponse(step.value);
    const { 0: method, 1: url } = step.value;
    if (backend.isForBackend(method, url, isNavigation)) {
      const sent = outgoingToBackend(request, options, method, url);
      const id = backend.exchange(...sent, isNavigation, (parts) => parts.forEach(take));
      hangUp = () => backend.cancel(id);
    } else if (isOutside(method, url)) {
      const id = outside.exchange(...outgoing(request, options, method, url), true, take);
      hangUp = () => outside.cancel(id);
    } else return proceed(chain.next(respondTo(method, url, isNavigation)), false);
    cleanupSteps.add(cancel);
  }

  proceed(chain.next(), false);
  return cancel;
}

/** For a page or what it refers to, which is used only once all of it has come. @type {typeof import('../loading/resource.js').fetchResource} */
function fetchWhole(url, kind, callback, post = undefined) {
  /** @type {FetchRequest} */
  const request = {
    method: post ? 'POST' : 'GET',
    url,
    headers: post?.type ? [['content-type', post.type]] : [],
    body: post?.bytes,
  };
  startFetch(
    request,
    { mode: kind === 'page' || kind === 'frame' ? 'navigate' : 'cors', credentials: 'include' },
    (response) => {
      const { headers, status, latency, interval } = response;
      const chunks = response.chunks ?? [];
      const finish = () => {
        response.keepCookies?.();
        const [type, bytes] = [headers.get('content-type') ?? '', require('#web/bytes.js').concatBytes(chunks)];
        const isAttachment = /^attachment/i.test(headers.get('content-disposition') ?? '');
        callback({ url: response.url, status, type, bytes, isFound: isOkStatus(status), isAttachment });
      };
      if (response.attach)
        response.attach({ onHeaders() {}, onChunk: (chunk) => chunks.push(chunk), onEnd: finish, onBroken: finish });
      else receive(kind, latency + interval * Math.max(chunks.length - 1, 0), finish);
    },
  );
}

/**
 * As `deliver`, and notes the timing of a request that starts now.
 * @param {string} url
 * @param {string} initiatorType
 * @returns {typeof deliver}
 */
function timedDelivery(url, initiatorType) {
  const noteEnd = require('../base/timings.js').timeResource(url, initiatorType);
  let size = 0;
  return (response, receiver) =>
    deliver(response, {
      ...receiver,
      onHeaders() {
        if (!response.chunks) noteEnd(response.status, 0);
        receiver.onHeaders();
      },
      onChunk(chunk, isLast) {
        size += chunk.length;
        if (isLast) noteEnd(response.status, size);
        receiver.onChunk(chunk, isLast);
      },
    });
}

/**
 * Gives each part of a response to the receiver, in a networking task of its own.
 * @param {FetchResponse} response
 * @param {Receiver} receiver
 */
function deliver({ type, url, chunks, latency, interval, attach, keepCookies: keep }, receiver) {
  const { onUploaded, onHeaders, onChunk, onEnd } = receiver;
  if (attach) {
    attach(receiver);
    onUploaded?.();
    return onHeaders();
  }
  /** @type {import('../server.native').Part[]} */
  const parts = [];
  if (onUploaded && type !== 'error') parts.push(['upload', 0, onUploaded]);
  const arrive = () => {
    keep?.();
    onHeaders();
  };
  parts.push(['response', latency, arrive]);
  const pieces = chunks?.length === 0 ? [new Uint8Array()] : (chunks ?? []);
  for (let index = 0; index < pieces.length; index++) {
    parts.push(['body', latency + index * interval, () => onChunk(pieces[index], index === pieces.length - 1)]);
  }
  if (onEnd && type !== 'error') parts.push(['end', parts[parts.length - 1][1], onEnd]);
  // Chromium decodes a data URL without its network process, so there is no latency.
  if (url.startsWith('data:')) for (const [, , callback] of parts) queueTask('networking', callback);
  else receiveInOrder(parts);
}

module.exports = { timedDelivery, startFetch, fetchSync, fetchWhole, filteredResponse, deliver };
