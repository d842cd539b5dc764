'use strict';
// One request and its answer, for `fetch` and XMLHttpRequest.
// The server's answer is known at once. Its parts then reach the program as arrivals, in order.

const { Headers, guardHeaders, makeImmutable } = require('#web/fetch/headers.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES } = require('#web/fetch/response.js');
const { parseUrl } = require('#web/url.native');
const { ORIGIN } = require('../origin.js');
const { receiveInOrder, respondTo } = require('../server.native');
const { queueTask } = require('../tasks.native');
const { STATUS_TEXTS } = require('./status-texts.js');

/**
 * @typedef {object} Answer
 * @property {'basic' | 'cors' | 'error' | 'opaque' | 'opaqueredirect'} type
 * @property {string} url
 * @property {boolean} redirected
 * @property {number} status
 * @property {string} statusText
 * @property {InstanceType<typeof Headers>} headers
 * @property {Uint8Array[] | null} chunks Null if there is no body.
 * @property {number} latency How many milliseconds the headers usually take, with every redirect.
 * @property {number} interval The same from one chunk to the next.
 *
 * @typedef {object} Receiver
 * @property {() => void} [onUploaded]
 * @property {() => void} onHeaders Also for a network error, after which nothing else comes.
 * @property {(chunk: Uint8Array, isLast: boolean) => void} onChunk An empty body is one empty chunk.
 * @property {() => void} [onEnd]
 */

const MOST_REDIRECTS = 20;

/** @param {string} url */
const isForeign = (url) => url.startsWith('http') && !url.startsWith(`${ORIGIN}/`);

/**
 * An answer of which the program may see nothing.
 * @param {Answer['type']} type
 * @param {number} latency
 * @returns {Answer}
 */
function blankAnswer(type, latency, url = '') {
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
 * The last answer in a chain of redirects.
 * @param {string} method
 * @param {string} url
 * @param {Record<string, unknown>} [options] A request's `mode` and `redirect`.
 * @returns {Answer}
 */
function ask(method, url, { mode = 'cors', redirect = 'follow' } = {}) {
  let latency = 0;
  let hasLeftOrigin = false;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    hasLeftOrigin ||= isForeign(url);
    if ((hasLeftOrigin && mode === 'same-origin') || (url.startsWith('blob:') && method !== 'GET')) break;
    const [[status, pairs, chunks, delay], interval] = respondTo(method, url);
    latency += delay;
    if (status === 0) break;
    const headers = makeImmutable(guardHeaders(new Headers(pairs), 'response'));
    const location = REDIRECT_STATUSES.includes(status) ? headers.get('location') : null;
    const shownUrl = url.split('#')[0];
    if (location === null) {
      if (hasLeftOrigin && mode === 'no-cors') return blankAnswer('opaque', latency);
      const hasBody = method !== 'HEAD' && !BODILESS_STATUSES.includes(status);
      return {
        type: hasLeftOrigin ? 'cors' : 'basic',
        url: shownUrl,
        redirected: redirects > 0,
        status,
        statusText: STATUS_TEXTS[status] ?? '',
        headers,
        chunks: hasBody ? chunks : null,
        latency,
        interval,
      };
    }
    if (redirect === 'manual') return blankAnswer('opaqueredirect', latency, shownUrl);
    const next = redirect === 'follow' && parseUrl(location, url)?.[0];
    if (!next || !next.startsWith('http')) break;
    [method, url] = [methodAfterRedirect(status, method), next];
  }
  return blankAnswer('error', latency);
}

/**
 * Gives each part of an answer to the receiver, in a networking task of its own.
 * @param {Answer} answer
 * @param {Receiver} receiver
 */
function deliver({ type, url, chunks, latency, interval }, { onUploaded, onHeaders, onChunk, onEnd }) {
  /** @type {import('../server.native').Part[]} */
  const parts = [];
  if (onUploaded && type !== 'error') parts.push(['upload', 0, onUploaded]);
  parts.push(['response', latency, onHeaders]);
  const pieces = chunks?.length === 0 ? [new Uint8Array()] : (chunks ?? []);
  for (const [index, chunk] of pieces.entries()) {
    parts.push(['body', latency + index * interval, () => onChunk(chunk, index === pieces.length - 1)]);
  }
  if (onEnd && type !== 'error') parts.push(['end', parts[parts.length - 1][1], onEnd]);
  // A data URL needs no other process.
  if (url.startsWith('data:')) for (const [, , callback] of parts) queueTask('networking', callback);
  else receiveInOrder(parts);
}

module.exports = { ask, blankAnswer, deliver };
