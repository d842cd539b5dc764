'use strict';
// Sends a request of `fetch` through a dispatcher of the undici package, such as its MockAgent.

const { Buffer, isUtf8 } = require('../buffer.js');
const { Readable } = require('../stream/readable.js');

/** @import { Incoming } from '../http/types.js' */

/**
 * @param {any} dispatcher
 * @param {{ url: Record<'origin' | 'pathname' | 'search', string>, method: string, fields: Record<string, string | number>, body: any }} request
 * @param {(message: Incoming) => void} onResponse Gets a stream with as much of an IncomingMessage as `fetch` reads.
 * @param {(error: unknown) => void} onError Before the response. Later, its stream gets the error.
 */
function dispatch(dispatcher, { url, method, fields, body }, onResponse, onError) {
  /** @type {any} */
  let message;
  /** @type {((reason: unknown) => void) | undefined} */
  let abort;
  let isAbandoned = false;

  function destroy() {
    isAbandoned = true;
    abort?.(new (require('#web/dom-exception.js').DOMException)('The operation was aborted.', 'AbortError'));
  }
  /** @param {(reason: unknown) => void} given */
  function begin(given) {
    abort = given;
    if (isAbandoned) destroy();
  }
  /** @param {number} statusCode @param {string[]} rawHeaders @param {() => void} read @param {string} statusMessage */
  function respond(statusCode, rawHeaders, read, statusMessage) {
    if (statusCode < 200) return;
    const headers = Object.create(null);
    for (let index = 0; index < rawHeaders.length; index += 2) {
      const name = rawHeaders[index].toLowerCase();
      headers[name] = name in headers ? `${headers[name]}, ${rawHeaders[index + 1]}` : rawHeaders[index + 1];
    }
    message = Object.assign(new Readable({ read }), { statusCode, statusMessage, headers, rawHeaders });
    onResponse(message.on('error', () => {}));
  }
  function end() {
    abort = undefined;
    message.push(null);
  }
  /** @param {unknown} error */
  function fail(error) {
    abort = undefined;
    if (message) message.destroy(error);
    else onError(error);
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const handler = {
    // Up to undici 6.
    onConnect: begin,
    onHeaders: (status, raw, resume, text) =>
      respond(
        status,
        raw.map((/** @type {any} */ each) => each.toString('latin1')),
        resume,
        text,
      ),
    onData: (chunk) => message.push(chunk),
    onComplete: end,
    onError: fail,
    // From undici 7.
    onRequestStart: (controller) => begin((reason) => controller.abort(reason)),
    onResponseStart(controller, status, headers, text) {
      const raw = Object.entries(headers).flatMap(([name, values]) =>
        [values].flat().flatMap((value) => [name, `${value}`]),
      );
      respond(status, raw, () => controller.resume(), text);
    },
    onResponseData: (controller, chunk) => message.push(chunk) || controller.pause(),
    onResponseEnd: end,
    onResponseError: (_, error) => fail(error),
  };

  const sent = Object.entries(fields).filter(([name]) => !['host', 'connection', 'transfer-encoding'].includes(name));
  // A mock compares the body with a text.
  const isText = dispatcher.isMockActive && body?.bytes && isUtf8(body.bytes);
  const options = {
    path: url.pathname + url.search,
    origin: url.origin,
    method,
    body: isText ? Buffer.from(body.bytes).toString() : (body?.bytes ?? body?.stream[Symbol.asyncIterator]() ?? null),
    headers: Object.fromEntries(sent.map(([name, value]) => [name, `${value}`])),
  };
  try {
    dispatcher.dispatch(options, handler);
  } catch (error) {
    fail(error);
  }
  return { destroy };
}

module.exports = { dispatch };
