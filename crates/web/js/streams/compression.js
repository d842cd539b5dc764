'use strict';
// https://compression.spec.whatwg.org/, as in Chromium: a chunk is worked on at once. Node's use its thread pool.

const { viewBytes } = require('../bytes.js');
const native = require('../compression.native');
const { defineInterface, requireArguments, typeError } = require('../webidl.js');
const { TransformStream } = require('./transform.js');

/** @typedef {InstanceType<typeof import('./transform.js').TransformStreamDefaultController>} Controller */

/** @param {string} name @param {number} given How many arguments. @param {string} format */
function openCodec(name, given, format) {
  requireArguments(given, 1, name);
  if (format !== 'deflate' && format !== 'deflate-raw' && format !== 'gzip') {
    throw typeError(name, `Unsupported compression format: '${format}'`);
  }
  const compresses = name === 'CompressionStream';
  const [id, space] = [native.open(compresses, format), compresses ? 16_384 : 65_536];
  /** @param {string} message */
  const failure = (message) => (native.close(id), new TypeError(message));

  /** @param {Controller} controller @param {boolean} finishes */
  function drain(controller, finishes) {
    // A reader that is given a chunk can run the program's code, so all are made first.
    const chunks = [];
    let [output, left] = /** @type {import('../compression.native').Progress} */ ([new Uint8Array(), 0]);
    do {
      [output, left] = native.advance(id, finishes, space);
      if (output === 'Z_BUF_ERROR') throw failure('Compressed input was truncated.');
      if (typeof output === 'string') throw failure(`The compressed data was not valid: ${left}.`);
      if (output.length > 0) chunks.push(output);
    } while (output.length === space);
    for (const chunk of chunks) controller.enqueue(chunk);
    if (left) throw failure('Junk found after end of compressed data.');
    if (finishes) native.close(id);
  }

  return new TransformStream({
    transform(/** @type {unknown} */ chunk, /** @type {Controller} */ controller) {
      const bytes = viewBytes(chunk);
      if (!bytes) throw failure("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'.");
      native.feed(id, bytes);
      drain(controller, false);
    },
    flush: (/** @type {Controller} */ controller) => drain(controller, true),
  });
}

/** @param {string} name */
function defineCodecStream(name) {
  const Class = class {
    #sides;

    /** @param {string} format */
    constructor(format) {
      this.#sides = openCodec(name, arguments.length, `${format}`);
    }

    get readable() {
      return this.#sides.readable;
    }

    get writable() {
      return this.#sides.writable;
    }
  };
  defineInterface(Object.defineProperty(Class, 'name', { value: name }));
  return Class;
}

module.exports = {
  CompressionStream: defineCodecStream('CompressionStream'),
  DecompressionStream: defineCodecStream('DecompressionStream'),
};
