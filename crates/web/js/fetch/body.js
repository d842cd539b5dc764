'use strict';
// https://fetch.spec.whatwg.org/#body-mixin

const { concatBytes, readAs, viewBytes } = require('../bytes.js');
const { encodeUtf8 } = require('../encoding.native');
const host = require('../host.js');
const { markPromiseHandled } = require('../values.native');
const { failure, interfaceOf, isObject, toUSVString } = require('../webidl.js');

/**
 * @typedef {InstanceType<typeof import('./headers.js').Headers>} Headers
 * @typedef {InstanceType<typeof import('../streams/readable.js').ReadableStream>} Stream
 * @typedef {{ resolve(bytes: Uint8Array): void, reject(reason: unknown): void }} BodyCallbacks
 *
 * @typedef {object} Body
 * @property {Stream} stream
 * @property {Uint8Array | undefined} bytes All of it, if that is known without reading. They must not be changed.
 * @property {boolean} isUsed
 * @property {boolean} isLocked
 * @property {() => Body} clone
 * @property {() => Body} transfer Uses this body up, for a new request that takes it over.
 * @property {(reader: BodyCallbacks) => void} read
 * @property {(reason: unknown) => void} [cancel] Tells a stream that the program supplied to stop.
 */

const streams = () => require('../streams/bodies.js');

/** Every body in Node, and in a browser one that the program supplied as a stream. */
class StreamBody {
  /**
   * @param {Stream} stream
   * @param {Uint8Array} [bytes]
   */
  constructor(stream, bytes = undefined) {
    this.stream = stream;
    this.bytes = bytes;
  }

  get #readable() {
    return require('../streams/readable.js').toReadableState(this.stream, 'Body');
  }

  get isUsed() {
    return this.#readable.isDisturbed;
  }

  get isLocked() {
    return !!this.#readable.reader;
  }

  clone() {
    const [kept, given] = streams().teeBody(this.#readable);
    this.stream = kept;
    return new StreamBody(given, this.bytes);
  }

  /** @param {unknown} reason */
  cancel(reason) {
    markPromiseHandled(this.#readable.cancel(reason));
  }

  transfer() {
    return new StreamBody(streams().createProxy(this.#readable), this.bytes);
  }

  /** @param {BodyCallbacks} reader */
  read({ resolve, reject }) {
    streams().readAll(
      this.#readable,
      (chunks) => host.afterBodyRead(() => resolve(concatBytes(chunks))),
      (error) => host.afterBodyRead(() => reject(error)),
    );
  }
}

/**
 * The bytes of anything but a stream, and the content type that they imply.
 * @param {unknown} init
 * @returns {{ bytes: Uint8Array, type?: string, isBlob?: boolean }}
 */
function serialize(init) {
  const bytes = viewBytes(init);
  if (bytes) return { bytes: bytes.slice() };
  const name = isObject(init) ? interfaceOf(init) : undefined;
  const blob = name && require('../blob.js').blobContents(init);
  if (blob) return { ...blob, isBlob: true };
  const entries = name === 'FormData' && require('../form-data.js').entriesOf(init);
  if (entries) return require('./multipart.js').encodeMultipart(entries);
  const essence = name === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { bytes: encodeUtf8(toUSVString(init)), type: `${essence};charset=UTF-8` };
}

/**
 * @param {unknown} init
 * @param {string} member
 * @returns {Body | undefined} undefined unless `init` is a stream or, in Node, an async iterable
 */
function extractStream(init, member) {
  if (!isObject(init) || !(Symbol.asyncIterator in init)) return undefined;
  const readable = require('../streams/readable.js').readableStateOf(init);
  if (!readable && !host.iterableStream) return undefined;
  const { readableDidRead, readableAborted } = /** @type {Record<string, unknown>} */ (init);
  if (readable ? readable.isDisturbed || readable.reader : readableDidRead || readableAborted) {
    const general = 'Response body object should not be disturbed or locked';
    const specific = `The provided ReadableStream is ${readable?.isDisturbed ? 'disturbed' : 'locked'}`;
    throw fetchError(member, member === 'Response' ? general : specific, general);
  }
  const iterable = /** @type {AsyncIterable<unknown>} */ (init);
  return new StreamBody(/** @type {Stream} */ (readable ? iterable : host.iterableStream?.(iterable)));
}

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract
 * @param {unknown} init
 * @param {Headers} headers Gets the content type that `init` implies, unless it has one.
 * @param {string} member
 * @returns {Body}
 */
function extractBody(init, headers, member) {
  const streamed = extractStream(init, member);
  if (streamed) return streamed;
  const { bytes, type, isBlob } = serialize(init);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return host.bodyOf(bytes, isBlob);
}

/**
 * A TypeError. Unlike most of Node's, those of `fetch` have no code.
 * @param {string} member
 * @param {string} inChromium
 * @param {string} [inNode]
 */
function fetchError(member, inChromium, inNode = inChromium) {
  return new TypeError(host.pickMessage(failure(member, inChromium), inNode));
}

/** @param {Body | null} body */
function isUnusable(body) {
  return !!body && (body.isUsed || body.isLocked);
}

/**
 * Adds `text`, `json` and the other body methods to Request or Response.
 * @template {object} T
 * @param {new (...args: never[]) => T} Class
 * @param {(instance: T) => { body: Body | null, headers: Headers }} stateOf
 */
function defineBodyMembers(Class, stateOf) {
  /**
   * @param {T} instance
   * @param {string} method
   * @param {(bytes: Uint8Array, type: string) => unknown} convert
   */
  const consume = (instance, method, convert) =>
    new Promise((fulfil, reject) => {
      const { body, headers } = stateOf(instance);
      if (isUnusable(body)) {
        const problem = body?.isUsed ? 'body stream already read' : 'body stream is locked';
        throw fetchError(`${Class.name}.${method}`, problem, 'Body is unusable: Body has already been read');
      }
      /** @param {Uint8Array} bytes */
      const resolve = (bytes) => {
        try {
          fulfil(convert(bytes, convert.length > 1 ? (headers.get('content-type') ?? '') : ''));
        } catch (error) {
          reject(error);
        }
      };
      if (body) body.read({ resolve, reject });
      else resolve(new Uint8Array());
    });

  /** @satisfies {ThisType<T>} */
  const members = {
    /** @returns {Stream | null} */
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    /** @returns {boolean} */
    get bodyUsed() {
      return stateOf(this).body?.isUsed ?? false;
    },
    arrayBuffer() {
      return consume(this, 'arrayBuffer', readAs.arrayBuffer);
    },
    blob() {
      return consume(this, 'blob', (bytes, type) => {
        const shown = host.keepsBlobTypeParameters ? type.replaceAll('; ', ';') : type.split(';')[0].trim();
        return new (require('../blob.js').Blob)([bytes], { type: shown });
      });
    },
    bytes() {
      return consume(this, 'bytes', readAs.bytes);
    },
    formData() {
      return consume(this, 'formData', require('./multipart.js').decodeForm);
    },
    json() {
      return consume(this, 'json', readAs.json);
    },
    text() {
      return consume(this, 'text', readAs.text);
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = { StreamBody, defineBodyMembers, extractBody, fetchError, isUnusable, serialize };
