'use strict';
// https://fetch.spec.whatwg.org/#fetch-method

const { Content, ContentBody } = require('./content.js');
const { buildRequest } = require('#web/fetch/request.js');
const { createResponse } = require('#web/fetch/response.js');
const host = require('#web/host.js');
const { requireArguments } = require('#web/webidl.js');
const { receive } = require('../server.native');
const { ask, blankAnswer, deliver } = require('./fetching.js');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */
/** @import { Answer } from './fetching.js' */

/**
 * @param {RequestState} request
 * @param {(answer: Answer) => void} onAnswer Called once the request's body has gone out.
 */
function send(request, onAnswer) {
  const { body } = request;
  const known = body?.bytes;
  if (!body || known) return sendBytes(request, known, onAnswer);
  const fail = () => onAnswer(blankAnswer('error', 0));
  // Chromium streams a request only over HTTP/2, which it speaks only over TLS.
  if (!request.url.startsWith('https:')) fail();
  else body.read({ resolve: (bytes) => sendBytes(request, bytes, onAnswer), reject: fail });
}

/**
 * @param {RequestState} request
 * @param {Uint8Array | undefined} body
 * @param {(answer: Answer) => void} onAnswer
 */
function sendBytes({ method, url, headers, options, signal }, body, onAnswer) {
  const hangUp = ask({ method, url, headers: /** @type {any} */ (headers), body }, options, onAnswer);
  if (signal) require('#web/abort.js').onAbort(signal, hangUp);
}

/**
 * @param {{ isStreamed: boolean, arrive: (chunk: Uint8Array, isLast: boolean) => void }} content
 * @param {Uint8Array} chunk
 * @param {boolean} isLast
 */
function takeChunk(content, chunk, isLast) {
  // Only a stream's reader can tell the last chunk from the end, so no other program is searched for that order.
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

    send(request, (answer) => {
      deliver(answer, {
        onHeaders() {
          const { type, url, redirected, status, statusText, headers, chunks } = answer;
          if (type === 'error') return reject(new TypeError('Failed to fetch'));
          const body = chunks && new ContentBody(content);
          resolve(createResponse({ type, url, redirected, status, statusText, headers, body }));
        },
        onBroken: () => content.fail(new TypeError('network error')),
        onChunk: (chunk, isLast) =>
          answer.url.startsWith('http') && !answer.attach
            ? takeChunk(content, chunk, isLast)
            : content.arrive(chunk, isLast),
      });
    });
  });
}

module.exports = { fetch };
