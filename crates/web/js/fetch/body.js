'use strict';
// https://fetch.spec.whatwg.org/#body-mixin. A body is read whole: there are no streams.

const { viewBytes } = require('../bytes.js');
const { encodeUtf8 } = require('../encoding.native');
const host = require('../host.js');
const { afterBlobRead, afterMemoryRead, readAs } = require('../reading.js');
const { unsupported } = require('../runtime.native');
const { isObject, toUSVString, typeError } = require('../webidl.js');

/** @typedef {InstanceType<typeof import('./headers.js').Headers>} Headers */
/** @typedef {{ resolve(bytes: Uint8Array): void, reject(reason: unknown): void }} Reader */

/** The bytes behind a body and its clones, which may still be on their way. */
class Content {
  /** @type {Set<Reader>} Every read that has not finished. */
  #readers = new Set();
  /** @type {Reader[]} Those that lack only the bytes. */
  #starved = [];
  /** @type {{ reason: unknown } | undefined} */
  #failure;
  #bytes;

  /** @param {Uint8Array} [bytes] */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {Uint8Array} bytes */
  arrive(bytes) {
    this.#bytes = bytes;
    for (const reader of this.#starved.splice(0)) this.#serve(reader);
  }

  /**
   * Fails every read that has not finished, and every later one.
   * @param {unknown} reason
   */
  fail(reason) {
    this.#failure = { reason };
    for (const reader of this.#readers) reader.reject(reason);
    this.#readers.clear();
  }

  /**
   * @param {Reader} reader
   * @param {(callback: () => void) => void} wait The delay that even bytes at hand are subject to.
   */
  read(reader, wait) {
    if (this.#failure) return reader.reject(this.#failure.reason);
    this.#readers.add(reader);
    wait(() => this.#serve(reader));
  }

  /** @param {Reader} reader */
  #serve(reader) {
    if (!this.#bytes) this.#starved.push(reader);
    else if (this.#readers.delete(reader)) reader.resolve(this.#bytes);
  }
}

class Body {
  used = false;
  cloned = false;

  /**
   * @param {Content} content
   * @param {boolean} [fromBlob]
   */
  constructor(content, fromBlob = false) {
    this.content = content;
    this.fromBlob = fromBlob;
  }

  clone() {
    const copy = new Body(this.content, this.fromBlob);
    this.cloned = copy.cloned = true;
    return copy;
  }

  /** @param {Reader} reader */
  read(reader) {
    this.used = true;
    const after = this.fromBlob || this.cloned ? afterBlobRead : afterMemoryRead;
    this.content.read(reader, (callback) => after(this.cloned ? 4 : 2, callback));
  }
}

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract
 * @param {unknown} init
 * @param {Headers} headers Gets the content type that `init` implies, unless it has one.
 */
function extractBody(init, headers) {
  const blob = isObject(init) ? require('../blob.js').blobContents(init) : undefined;
  let bytes = blob?.bytes ?? viewBytes(init)?.slice();
  let type = blob?.type;
  if (!bytes) {
    const isForm = isObject(init) && init instanceof require('../url-search-params.js').URLSearchParams;
    bytes = encodeUtf8(toUSVString(init));
    type = `${isForm ? 'application/x-www-form-urlencoded' : 'text/plain'};charset=UTF-8`;
  }
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return new Body(new Content(bytes), !!blob);
}

/**
 * @param {Body | null} body
 * @param {string} member
 */
function requireUnused(body, member) {
  if (!body?.used) return;
  throw typeError(
    member,
    host.kind === 'node' ? 'Body is unusable: Body has already been read' : 'body stream already read',
  );
}

/**
 * Adds `text`, `json` and their kin to Request or Response.
 * @template {object} T
 * @param {new (...args: never[]) => T} Class
 * @param {(instance: T) => { body: Body | null, headers: Headers }} stateOf
 */
function defineBodyMembers(Class, stateOf) {
  /**
   * @param {T} instance
   * @param {string} method
   * @param {(bytes: Uint8Array) => unknown} convert
   */
  const consume = (instance, method, convert) =>
    new Promise((fulfil, reject) => {
      const { body } = stateOf(instance);
      requireUnused(body, `${Class.name}.${method}`);
      /** @param {Uint8Array} bytes */
      const resolve = (bytes) => {
        try {
          fulfil(convert(bytes));
        } catch (error) {
          reject(error);
        }
      };
      if (body) body.read({ resolve, reject });
      else resolve(new Uint8Array());
    });

  /** @satisfies {ThisType<T>} */
  const members = {
    /** @returns {null} */
    get body() {
      if (!stateOf(this).body) return null;
      return unsupported(`${Class.name}.body`, 'Read the whole body with text(), json(), bytes() or arrayBuffer().');
    },
    /** @returns {boolean} */
    get bodyUsed() {
      return stateOf(this).body?.used ?? false;
    },
    arrayBuffer() {
      return consume(this, 'arrayBuffer', readAs.arrayBuffer);
    },
    blob() {
      const { Blob } = require('../blob.js');
      const type = stateOf(this).headers.get('content-type') ?? '';
      // Chromium keeps only the type's essence; Node keeps its parameters too.
      const shown = host.kind === 'node' ? type.replaceAll('; ', ';') : type.split(';')[0].trim();
      return consume(this, 'blob', (bytes) => new Blob([bytes], { type: shown }));
    },
    bytes() {
      return consume(this, 'bytes', readAs.bytes);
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

module.exports = { Body, Content, defineBodyMembers, extractBody, requireUnused };
