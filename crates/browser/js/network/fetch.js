'use strict';
// https://fetch.spec.whatwg.org/#fetch-method

const { Content, ContentBody } = require('#web/fetch/content.js');
const { buildRequest } = require('#web/fetch/request.js');
const { createResponse } = require('#web/fetch/response.js');
const host = require('#web/host.js');
const { requireArguments } = require('#web/webidl.js');
const { receive } = require('../server.native');
const { ask, blankAnswer, deliver } = require('./exchange.js');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */
/** @import { Answer } from './exchange.js' */

/**
 * @param {RequestState} request
 * @param {(answer: Answer) => void} onAnswer Called once the request's body has gone out.
 */
function send({ method, url, headers, body, options, signal }, onAnswer) {
  /** @param {Uint8Array | undefined} bytes */
  function sendBytes(bytes) {
    const hangUp = ask({ method, url, headers: /** @type {any} */ (headers), body: bytes }, options, onAnswer);
    if (signal) require('#web/abort.js').onAbort(signal, hangUp);
  }
  const fail = () => onAnswer(blankAnswer('error', 0));
  if (!body || body.bytes) sendBytes(body?.bytes);
  // Chromium streams a request only over HTTP/2, which it speaks only over TLS.
  else if (!url.startsWith('https:')) fail();
  else body.read({ resolve: sendBytes, reject: fail });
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
    const member = host.kind === 'page' ? 'Window.fetch' : 'WorkerGlobalScope.fetch';
    requireArguments(argumentCount, 1, member);
    const request = buildRequest(input, init, member);
    const { signal } = request;
    const content = new Content();
    const abort = () => {
      reject(signal?.reason);
      content.fail(signal?.reason);
      if (request.body && !request.body.bytes) request.body.cancel?.(signal?.reason);
    };
    if (signal?.aborted) return reject(signal.reason);
    if (signal) require('#web/abort.js').onAbort(signal, abort);

    send(request, (answer) => {
      const { type, url, redirected, status, statusText, headers, chunks } = answer;
      deliver(answer, {
        onHeaders() {
          if (type === 'error') return reject(new TypeError('Failed to fetch'));
          const body = chunks && new ContentBody(content);
          resolve(createResponse({ type, url, redirected, status, statusText, headers, body }));
        },
        onBroken: () => content.fail(new TypeError('network error')),
        onChunk: (chunk, isLast) =>
          url.startsWith('http') && !answer.attach ? takeChunk(content, chunk, isLast) : content.arrive(chunk, isLast),
      });
    });
  });
}

module.exports = { fetch };
