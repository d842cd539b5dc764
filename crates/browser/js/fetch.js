'use strict';
// https://fetch.spec.whatwg.org/#fetch-method
// The server's answer is known at once. Its headers and its body then reach the program as two arrivals.

const { Content, ContentBody } = require('#web/fetch/content.js');
const { Headers, makeImmutable } = require('#web/fetch/headers.js');
const { buildRequest } = require('#web/fetch/request.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, createResponse } = require('#web/fetch/response.js');
const host = require('#web/host.js');
const { parseUrl } = require('#web/url.native');
const { requireArguments } = require('#web/webidl.js');
const { ORIGIN } = require('./origin.js');
const { receive, respond } = require('./server.native');
const { queueTask } = require('./tasks.native');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */

const NETWORK_ERROR = 0;
const MOST_REDIRECTS = 20;

/** @type {Record<number, string>} Any other status has no text, as in HTTP/2. */
const STATUS_TEXTS = {
  200: 'OK',
  201: 'Created',
  204: 'No Content',
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

/**
 * The last answer in a chain of redirects, with the latency of them all.
 * @param {RequestState} request
 */
function ask(request) {
  let { url } = request;
  let latency = 0;
  for (let redirects = 0; ; redirects++) {
    const [status, pairs, bytes, delay] = respond(url);
    latency += delay;
    const headers = makeImmutable(new Headers(pairs));
    const answer = { url: url.split('#')[0], status, headers, bytes, latency, redirected: redirects > 0 };
    const location = REDIRECT_STATUSES.includes(status) ? headers.get('location') : null;
    if (location === null || request.options.redirect === 'manual') return answer;
    const next = request.options.redirect === 'follow' && redirects < MOST_REDIRECTS && parseUrl(location, url);
    if (!next) return { ...answer, status: NETWORK_ERROR };
    [url] = next;
  }
}

/**
 * @param {unknown} input
 * @param {RequestInit} [init]
 */
function fetch(input, init = undefined) {
  const argumentCount = arguments.length;
  return new Promise((resolve, reject) => {
    const member = host.kind === 'page' ? 'Window.fetch' : 'WorkerGlobalScope.fetch';
    requireArguments(argumentCount, 1, member);
    const request = buildRequest(input, init, member);
    const { signal } = request;
    if (signal?.aborted) throw signal.reason;

    const { bytes, latency, ...head } = ask(request);
    const content = new Content();
    if (signal) {
      require('#web/abort.js').onAbort(signal, () => {
        reject(signal.reason);
        content.fail(signal.reason);
      });
    }

    const onHeaders = () => {
      if (signal?.aborted) return;
      if (head.status === NETWORK_ERROR) return reject(new TypeError('Failed to fetch'));
      const hasBody = request.method !== 'HEAD' && !BODILESS_STATUSES.includes(head.status);
      if (hasBody) receive('body', 0, () => content.arrive(bytes, true));
      const isForeign = head.url.startsWith('http') && !head.url.startsWith(`${ORIGIN}/`);
      const statusText = STATUS_TEXTS[head.status] ?? '';
      const body = hasBody ? new ContentBody(content) : null;
      resolve(createResponse({ ...head, type: isForeign ? 'cors' : 'basic', statusText, body }));
    };
    if (request.url.startsWith('data:')) queueTask('networking', onHeaders);
    else receive('response', latency, onHeaders);
  });
}

module.exports = { fetch };
