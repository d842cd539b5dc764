'use strict';
// https://fetch.spec.whatwg.org/#fetch-method

const { buildRequest } = require('#web/fetch/request.js');
const { createResponse } = require('#web/fetch/response.js');
const host = require('#web/host.js');
const { requireArguments } = require('#web/webidl.js');
const { receive } = require('../server.native');
const { Content, ContentBody } = require('./content.js');
const { filteredResponse, startFetch, timedDelivery } = require('./fetching.js');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */
/** @import { FetchResponse } from './fetching.js' */

/**
 * @param {RequestState} request
 * @param {(response: FetchResponse) => void} onResponse Called once the request's body has gone out.
 */
function send(request, onResponse) {
  const { body } = request;
  const known = body?.bytes;
  if (!body || known) return sendBytes(request, known, onResponse);
  const fail = () => onResponse(filteredResponse('error', 0));
  // Chromium streams a request only over HTTP/2, which it speaks only over TLS.
  if (!request.url.startsWith('https:')) fail();
  else body.read({ resolve: (bytes) => sendBytes(request, bytes, onResponse), reject: fail });
}

/**
 * @param {RequestState} request
 * @param {Uint8Array | undefined} body
 * @param {(response: FetchResponse) => void} onResponse
 */
function sendBytes({ method, url, headers, options, signal }, body, onResponse) {
  const cancel = startFetch({ method, url, headers: /** @type {any} */ (headers), body }, options, onResponse);
  if (signal) require('#web/abort.js').onAbort(signal, cancel);
}

/**
 * @param {{ isStreamed: boolean, arrive: (chunk: Uint8Array, isLast: boolean) => void }} content
 * @param {Uint8Array} chunk
 * @param {boolean} isLast
 */
function takeChunk(content, chunk, isLast) {
  // The end is a race of its own only for a stream's reader, since no other code can tell it from the last chunk.
  const endsLater = isLast && content.isStreamed;
  if (endsLater) receive('end', 0, () => content.arrive(new Uint8Array(), true));
  content.arrive(chunk, isLast && !endsLater);
}

/**
 * @param {unknown} input
 * @param {RequestInit} [init]
 */
function fetch(input, init = undefined) {
  const argumentCount = arguments.length;
  return new Promise((resolve, reject) => {
    const member = host.hasDocument ? 'Window.fetch' : 'WorkerGlobalScope.fetch';
    requireArguments(argumentCount, 1, member);
    const request = buildRequest(input, init, member);
    const { signal } = request;
    const content = new Content();
    if (signal?.aborted) return reject(signal.reason);
    if (signal) {
      require('#web/abort.js').onAbort(signal, () => {
        reject(signal.reason);
        content.fail(signal.reason);
        if (request.body && !request.body.bytes) request.body.cancel?.(signal.reason);
      });
    }

    const deliver = timedDelivery(request.url, 'fetch');
    send(request, (response) => {
      deliver(response, {
        onHeaders() {
          const { type, url, redirected, status, statusText, headers, chunks } = response;
          if (type === 'error') return reject(new TypeError('Failed to fetch'));
          const body = chunks && new ContentBody(content);
          resolve(createResponse({ type, url, redirected, status, statusText, headers, body }));
        },
        onBroken: () => content.fail(new TypeError('network error')),
        onChunk: (chunk, isLast) =>
          response.url.startsWith('http') && !response.attach
            ? takeChunk(content, chunk, isLast)
            : content.arrive(chunk, isLast),
      });
    });
  });
}

module.exports = { fetch };
