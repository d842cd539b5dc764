'use strict';
// https://encoding.spec.whatwg.org/#interface-textdecoderstream

const { viewBytes } = require('../bytes.js');
const { TextDecoder } = require('../encoding.js');
const { encodeUtf8 } = require('../encoding.native');
const host = require('../host.js');
const { defineInterface, typeError } = require('../webidl.js');
const { TransformStream } = require('./transform.js');

/** @typedef {InstanceType<typeof import('./transform.js').TransformStreamDefaultController>} Controller */

/**
 * A transform stream that passes on what its functions return, unless that is empty.
 * @param {(chunk: unknown) => string | Uint8Array} convert
 * @param {() => string | Uint8Array} finish
 * @param {boolean} [endsEarly] The readable side closes as part of the flush, a microtask sooner than it otherwise would.
 */
function converting(convert, finish, endsEarly = false) {
  /** @type {(controller: Controller, output: string | Uint8Array) => void} */
  const pass = (controller, output) => void (output.length && controller.enqueue(output));
  return new TransformStream({
    transform: (/** @type {unknown} */ chunk, /** @type {Controller} */ controller) => pass(controller, convert(chunk)),
    flush(/** @type {Controller} */ controller) {
      pass(controller, finish());
      if (endsEarly) controller.terminate();
    },
  });
}

class TextEncoderStream {
  /** The first half of a surrogate pair that ended the last chunk. */
  #held = '';
  #sides = converting(
    (chunk) => {
      const text = `${this.#held}${chunk}`;
      this.#held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encodeUtf8(text.slice(0, text.length - this.#held.length).toWellFormed());
    },
    () => encodeUtf8(this.#held.toWellFormed()),
  );

  get encoding() {
    return 'utf-8';
  }

  get readable() {
    return this.#sides.readable;
  }

  get writable() {
    return this.#sides.writable;
  }
}

class TextDecoderStream {
  #decoder;
  #sides;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const decoder = new TextDecoder(label, options);
    /** @param {unknown} chunk */
    const decode = (chunk) => {
      const bytes = viewBytes(chunk);
      if (!bytes) throw typeError('TextDecoderStream.transform', 'The chunk is not an ArrayBuffer or a view of one.');
      return decoder.decode(bytes, { stream: true });
    };
    this.#decoder = decoder;
    this.#sides = converting(decode, () => decoder.decode(), host.closesDecoderInFlush);
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#sides.readable;
  }

  get writable() {
    return this.#sides.writable;
  }
}

defineInterface(TextEncoderStream, { shown: ['encoding', 'readable', 'writable'] });
defineInterface(TextDecoderStream, { shown: ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable'] });

module.exports = { TextDecoderStream, TextEncoderStream };
