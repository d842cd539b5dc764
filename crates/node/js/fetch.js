'use strict';
// The global `fetch`, on `node:http` with agents of its own.

const { onAbort } = require('#web/abort.js');
const { StreamBody } = require('#web/fetch/body.js');
const { Headers, makeImmutable } = require('#web/fetch/headers.js');
const { buildRequest } = require('#web/fetch/request.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, Response, createResponse } = require('#web/fetch/response.js');
const { promiseThen } = require('#web/intrinsics.js');
const { ReadableStream } = require('#web/streams/readable.js');
const { URL } = require('#web/url.js');
const { pairsOf } = require('./http/fields.js');
const { ClientRequest } = require('./http/request.js');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */
/** @import { Agent, Incoming, Request } from './http/types.js' */
/** @import { Readable } from './stream/types.js' */

const MOST_REDIRECTS = 20;
const DEFAULT_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-length', 'content-location', 'content-type'];
const CREDENTIAL_HEADERS = ['authorization', 'cookie', 'host', 'proxy-authorization'];

/** @type {Record<string, Agent>} By protocol. */
const agents = {};

/** @param {string} protocol */
function agentFor(protocol) {
  const { Agent } = protocol === 'https:' ? require('./https.js') : require('./http/agent.js');
  return (agents[protocol] ??= Reflect.construct(/** @type {Function} */ (Agent), [
    { keepAlive: true, timeout: 4000 },
  ]));
}

/** @param {Incoming} message @returns {Readable} */
function decoded(message) {
  if (!/^(?:x-)?gzip$|^deflate$/i.test(message.headers['content-encoding'])) return message;
  const unzip = require('./zlib.js').createUnzip();
  return message.on('error', (error) => unzip.destroy(error)).pipe(unzip);
}

/** One call of `fetch`, through all its redirects. */
class Fetch {
  #request;
  #resolve;
  /** Rejects the promise, or once that is settled, fails the body. @type {(reason: unknown) => void} */
  #fail;
  #redirects = 0;
  /** @type {Request | undefined} */
  #sent;

  /** @param {RequestState} request @param {(response: unknown) => void} resolve @param {(reason: unknown) => void} reject */
  constructor(request, resolve, reject) {
    this.#request = request;
    this.#resolve = resolve;
    this.#fail = reject;
  }

  start() {
    const { signal, url } = this.#request;
    if (signal?.aborted) return this.#fail(signal.reason);
    if (signal) onAbort(signal, () => this.#stop(signal.reason));
    if (url.startsWith('data:')) this.#answerFromUrl();
    else this.#send();
  }

  /** @param {unknown} reason */
  #stop(reason) {
    this.#fail(reason);
    this.#sent?.destroy();
  }

  /** @param {unknown} cause */
  #breakOff(cause) {
    this.#stop(new TypeError('fetch failed', { cause }));
  }

  #answerFromUrl() {
    const { url } = this.#request;
    const found = require('./modules/resolve.native').readDataUrl(url);
    if (!found) return this.#breakOff(new Error('failed to fetch the data URL'));
    const { body, headers } = /** @type {any} */ (new Response(found[1], { headers: { 'content-type': found[0] } }));
    this.#resolve(
      createResponse({ type: 'basic', url, status: 200, statusText: 'OK', headers, body: new StreamBody(body) }),
    );
  }

  #send() {
    const { method, headers, body } = this.#request;
    const url = new URL(this.#request.url);
    if (url.protocol !== 'http:' && url.protocol !== 'https:') return this.#breakOff(new Error('unknown scheme'));
    /** @type {Record<string, string | number>} */
    const fields = { host: url.host, connection: 'keep-alive', ...Object.fromEntries(/** @type {any} */ (headers)) };
    for (const [name, value] of Object.entries(DEFAULT_HEADERS)) fields[name] ??= value;
    if (body?.bytes || (!body && /^P(?:OST|UT|ATCH)$/.test(method)))
      fields['content-length'] = body?.bytes?.length ?? 0;
    else if (body && !fields['content-length']) fields['transfer-encoding'] = 'chunked';
    const sent = (this.#sent = new ClientRequest(url, { method, headers: fields, agent: agentFor(url.protocol) }));
    sent.on('response', (message) => this.#onResponse(message));
    sent.on('error', (error) => sent === this.#sent && !sent.res && this.#breakOff(error));
    if (body && !body.bytes) promiseThen(upload(body.stream, sent), undefined, (error) => this.#breakOff(error));
    else sent.end(body?.bytes);
  }

  /** @param {Incoming} message */
  #onResponse(message) {
    const {
      statusCode: status,
      headers: { location },
    } = message;
    const { method, url, options } = this.#request;
    if (REDIRECT_STATUSES.includes(status) && location !== undefined && options.redirect !== 'manual') {
      message.resume();
      return this.#redirect(status, location);
    }
    const hasBody = method !== 'HEAD' && !BODILESS_STATUSES.includes(status);
    if (!hasBody) message.resume();
    const response = createResponse({
      type: 'basic',
      url: url.split('#')[0],
      redirected: this.#redirects > 0,
      status,
      statusText: message.statusMessage ?? '',
      headers: makeImmutable(new Headers(/** @type {string[][]} */ (pairsOf(message.rawHeaders)))),
      body: hasBody ? new StreamBody(this.#streamOf(message)) : null,
    });
    this.#resolve(response);
  }

  /** @param {number} status @param {string} location */
  #redirect(status, location) {
    const { url, method, headers, body, options } = this.#request;
    const next = /** @type {{ origin: string, href: string } | null} */ (
      /** @type {unknown} */ (URL.parse(location, url))
    );
    const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST';
    const problem =
      (options.redirect === 'error' && 'unexpected redirect') ||
      (++this.#redirects > MOST_REDIRECTS && 'redirect count exceeded') ||
      (status !== 303 && body && !body.bytes && 'a streamed body cannot be sent again');
    if (problem || !next) return this.#breakOff(new Error(problem || 'Invalid URL'));
    for (const name of becomesGet ? BODY_HEADERS : []) headers.delete(name);
    for (const name of next.origin === new URL(url).origin ? [] : CREDENTIAL_HEADERS) headers.delete(name);
    this.#request = { ...this.#request, url: next.href, ...(becomesGet && { method: 'GET', body: null }) };
    this.#send();
  }

  /** @param {Incoming} message */
  #streamOf(message) {
    const source = decoded(message);
    /** @param {any} controller */
    const start = (controller) => {
      let isOpen = true;
      this.#fail = (reason) => {
        isOpen = false;
        controller.error(reason);
      };
      source.on('error', (cause) => this.#stop(new TypeError('terminated', { cause })));
      source.on('data', (/** @type {Uint8Array} */ chunk) => {
        if (!isOpen) return;
        controller.enqueue(new Uint8Array(chunk));
        if (controller.desiredSize <= 0) source.pause();
      });
      source.on('end', () => {
        if (!isOpen) return;
        controller.close();
        controller.byobRequest?.respond(0);
      });
    };
    const pull = () => void source.resume();
    const cancel = (/** @type {unknown} */ reason) => this.#stop(reason);
    return new ReadableStream({ type: 'bytes', start, pull, cancel }, { highWaterMark: message.readableHighWaterMark });
  }
}

/** @param {any} stream @param {Request} request */
async function upload(stream, request) {
  for await (const chunk of stream) {
    if (request.destroyed) return;
    if (!request.write(chunk)) await new Promise((resolve) => request.once('drain', resolve));
  }
  request.end();
}

/** @param {unknown} input @param {RequestInit} [init] */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => new Fetch(buildRequest(input, init, 'fetch'), resolve, reject).start());
}

module.exports = { fetch };
