'use strict';
// The global `fetch`, on `node:http` with agents of its own.

const { onAbort } = require('#web/abort.js');
const { StreamBody } = require('#web/fetch/body.js');
const { Headers, makeImmutable } = require('#web/fetch/headers.js');
const { buildRequest } = require('#web/fetch/request.js');
const { BODILESS_STATUSES, REDIRECT_STATUSES, Response, createResponse } = require('#web/fetch/response.js');
const { promiseThen } = require('#web/intrinsics.js');
const { unsupported } = require('#web/runtime.native');
const { ReadableStream } = require('#web/streams/readable.js');
const { URL } = require('#web/url.js');
const { agentFor } = require('./fetch/agent.js');
const { Diagnostics } = require('./fetch/diagnostics.js');
const { pairsOf } = require('./http/fields.js');
const { ClientRequest } = require('./http/request.js');
const { profile } = require('./internal/profile.js');
const { isThisMachine } = require('./net/endpoints.js');

/** @import { RequestInit, RequestState } from '#web/fetch/request.js' */
/** @import { Incoming, Request } from './http/types.js' */
/** @import { Readable } from './stream/types.js' */

const MAX_REDIRECTS = 20;
/** How long to wait for the head, and between two chunks of the body. */
const IDLE_TIMEOUT = 300_000;
const DEFAULT_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};
/** By the option `cache`. @type {Record<string, Record<string, string>>} */
const CACHE_HEADERS = {
  'no-cache': { 'cache-control': 'max-age=0' },
  'no-store': { pragma: 'no-cache', 'cache-control': 'no-cache' },
  reload: { pragma: 'no-cache', 'cache-control': 'no-cache' },
};
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-length', 'content-location', 'content-type'];
const CREDENTIAL_HEADERS = ['authorization', 'cookie', 'host', 'proxy-authorization'];

/** The kind of `node:zlib` stream that undoes each content coding. */
const DECODERS = {
  gzip: 'createGunzip',
  'x-gzip': 'createGunzip',
  deflate: 'createInflate',
  br: 'createBrotliDecompress',
  zstd: 'createZstdDecompress',
};

/** @param {Incoming} message @returns {Readable} */
function decoded(message) {
  const codings = `${message.headers['content-encoding']}`
    .toLowerCase()
    .split(',')
    .map((name) => name.trim());
  if (!codings.every((name) => Object.hasOwn(DECODERS, name))) return message;
  const zlib = require('./zlib.js');
  return codings.reduceRight((/** @type {Readable} */ source, name) => {
    // As browsers do, this accepts a body that lacks its last bytes.
    const decoder = zlib[Reflect.get(DECODERS, name)]({
      finishFlush:
        name === 'br' || name === 'zstd' ? zlib.constants.BROTLI_OPERATION_FLUSH : zlib.constants.Z_SYNC_FLUSH,
    });
    return source.on('error', (error) => decoder.destroy(error)).pipe(decoder);
  }, message);
}

/** Node's `fetch` is undici, which has errors of its own. @param {string} name @param {string} code @param {string} message */
const undiciError = (name, code, message) => Object.assign(new Error(message), { name, code });

/** @param {Error & { code?: string, syscall?: string }} error */
const asCause = (error) =>
  error.code === 'ECONNRESET' && !error.syscall && /^(?:socket hang up|aborted)$/.test(error.message)
    ? undiciError('SocketError', 'UND_ERR_SOCKET', 'other side closed')
    : error;

/**
 * https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer
 * @param {string} address @param {RequestState['options']} options
 */
function referrerFor(address, { referrer, referrerPolicy }) {
  const [from, to] = [new URL(`${referrer}`), new URL(address)];
  const policy = `${referrerPolicy || 'strict-origin-when-cross-origin'}`;
  // Node has no origin of its own, so only the default policy, which compares the two URLs, ever finds them the same.
  const isSameOrigin = from.origin === to.origin && policy === 'strict-origin-when-cross-origin';
  const isDowngrade = from.protocol === 'https:' && to.protocol === 'http:' && !isThisMachine(to.hostname);
  if (policy === 'no-referrer' || policy === 'same-origin') return undefined;
  if (isDowngrade && /^strict|downgrade$/.test(policy)) return undefined;
  const isWhole = policy.endsWith('cross-origin') ? isSameOrigin : !/^(?:strict-)?origin$/.test(policy);
  return from.origin + (isWhole ? from.pathname + from.search : '/');
}

/** The dispatcher of the undici package that is to send a request, if any. @param {any} init */
function dispatcherFor(init) {
  const shared = Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${profile.readsFirstDispatcher ? 1 : 2}`));
  // The package puts a plain Agent there as it loads. Our own agents do the same, and can answer from a recording.
  const isPlain = shared?.constructor?.name === 'Agent';
  return init?.dispatcher ?? (isPlain ? undefined : shared);
}

/** One call of `fetch`, through all its redirects. */
class Fetch {
  #request;
  #resolve;
  /** Rejects the promise of `fetch`. After that is resolved, errors the body. @type {(reason: unknown) => void} */
  #fail;
  #redirects = 0;
  /** @type {{ destroy(): unknown } | undefined} */
  #sent;
  #dispatcher;

  /** @param {RequestState} request @param {unknown} dispatcher @param {(response: unknown) => void} resolve @param {(reason: unknown) => void} reject */
  constructor(request, dispatcher, resolve, reject) {
    this.#dispatcher = dispatcher;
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
  #failWithNetworkError(cause) {
    this.#stop(new TypeError('fetch failed', { cause }));
  }

  #answerFromUrl() {
    const { url } = this.#request;
    const found = require('./modules/resolve.native').readDataUrl(url);
    if (!found) return this.#failWithNetworkError(new Error('failed to fetch the data URL'));
    const { body, headers } = /** @type {any} */ (new Response(found[1], { headers: { 'content-type': found[0] } }));
    this.#resolve(
      createResponse({ type: 'basic', url, status: 200, statusText: 'OK', headers, body: new StreamBody(body) }),
    );
  }

  #send() {
    const { method, headers, body, options } = this.#request;
    const url = new URL(this.#request.url);
    if (url.protocol !== 'http:' && url.protocol !== 'https:')
      return this.#failWithNetworkError(new Error('unknown scheme'));
    /** @type {Record<string, string | number>} */
    const fields = { host: url.host, connection: 'keep-alive', ...Object.fromEntries(/** @type {any} */ (headers)) };
    const referrer = /^https?:/.test(`${options.referrer}`) && referrerFor(url.href, options);
    if (referrer) fields.referer ??= referrer;
    for (const [name, value] of Object.entries({ ...CACHE_HEADERS[`${options.cache}`], ...DEFAULT_HEADERS }))
      fields[name] ??= value;
    if (body?.bytes || (!body && /^P(?:OST|UT|ATCH)$/.test(method)))
      fields['content-length'] = body?.bytes?.length ?? 0;
    else if (body && !fields['content-length']) fields['transfer-encoding'] = 'chunked';
    if (this.#dispatcher) {
      const redirects = this.#redirects;
      const sent = require('./fetch/dispatcher.js').dispatch(
        this.#dispatcher,
        { url, method, fields, body },
        (message) => this.#onResponse(message),
        (error) => this.#failWithNetworkError(error),
      );
      // A dispatcher may answer at once, with a redirect that is already on its way.
      if (redirects === this.#redirects) this.#sent = sent;
      return;
    }
    const diagnostics = Diagnostics.start(method, url, fields);
    const settings = { method, headers: fields, agent: agentFor(url.protocol), timeout: IDLE_TIMEOUT };
    const sent = (this.#sent = new ClientRequest(url, { ...settings, _isFetch: true }));
    diagnostics?.follow(sent);
    sent.on('response', (message) => this.#onResponse(message));
    sent.on('error', (error) => sent === this.#sent && !sent.res && this.#failWithNetworkError(asCause(error)));
    sent.on('timeout', () => this.#onTimeout(sent));
    if (body && !body.bytes)
      promiseThen(upload(body.stream, sent), undefined, (error) => this.#failWithNetworkError(error));
    else sent.end(body?.bytes);
  }

  /** @param {Request} sent */
  #onTimeout({ res: message }) {
    if (!message)
      this.#failWithNetworkError(
        undiciError('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error'),
      );
    else if (!message.isPaused())
      message.destroy(undiciError('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error'));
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
    let source;
    try {
      source = hasBody && decoded(message);
    } catch (error) {
      return this.#failWithNetworkError(error);
    }
    const response = createResponse({
      type: 'basic',
      url: url.split('#')[0],
      redirected: this.#redirects > 0,
      status,
      statusText: message.statusMessage ?? '',
      headers: makeImmutable(new Headers(/** @type {string[][]} */ (pairsOf(message.rawHeaders)))),
      body: source ? new StreamBody(this.#streamOf(source, message.readableHighWaterMark)) : null,
    });
    this.#resolve(response);
  }

  /** @param {number} status @param {string} location */
  #redirect(status, location) {
    const { url, method, headers, body, options } = this.#request;
    const next = URL.parse(location, url);
    const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST';
    const problem =
      (options.redirect === 'error' && 'unexpected redirect') ||
      (++this.#redirects > MAX_REDIRECTS && 'redirect count exceeded') ||
      (status !== 303 && body && !body.bytes && 'a streamed body cannot be sent again');
    if (problem || !next) return this.#failWithNetworkError(new Error(problem || 'Invalid URL'));
    for (const name of becomesGet ? BODY_HEADERS : []) headers.delete(name);
    for (const name of next.origin === new URL(url).origin ? [] : CREDENTIAL_HEADERS) headers.delete(name);
    this.#request = { ...this.#request, url: next.href, ...(becomesGet && { method: 'GET', body: null }) };
    this.#send();
  }

  /** @param {Readable} source @param {number} highWaterMark */
  #streamOf(source, highWaterMark) {
    /** @param {any} controller */
    const start = (controller) => {
      let isOpen = true;
      this.#fail = (reason) => {
        isOpen = false;
        controller.error(reason);
      };
      source.on('error', (error) => this.#stop(new TypeError('terminated', { cause: asCause(error) })));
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
    return new ReadableStream({ type: 'bytes', start, pull, cancel }, { highWaterMark });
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
  return new Promise((resolve, reject) => {
    const request = buildRequest(input, init, 'fetch');
    if (request.options.integrity)
      unsupported("The 'integrity' option of fetch", 'check the digest of the body yourself');
    new Fetch(request, dispatcherFor(init), resolve, reject).start();
  });
}

module.exports = { fetch };
