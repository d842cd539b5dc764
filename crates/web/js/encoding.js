'use strict';
// https://encoding.spec.whatwg.org/#api, and HTML's base64 functions.

const { viewBytes } = require('./bytes.js');
const native = require('./encoding.native');
const host = require('./host.js');
const webidl = require('./webidl.js');

const { defineInterface, domException, failure, requireArguments, toDictionary, toUSVString, typeError } = webidl;

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    return native.encodeUtf8(toUSVString(input));
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    if (!(destination instanceof Uint8Array)) {
      throw typeError('TextEncoder.encodeInto', "parameter 2 is not of type 'Uint8Array'.");
    }
    const bytes = native.encodeUtf8(toUSVString(source));
    let written = Math.min(bytes.length, destination.length);
    while (isContinuation(bytes[written])) written--;
    const fitting = bytes.subarray(0, written);
    destination.set(fitting);
    // Only four-byte characters take two UTF-16 code units.
    const read = fitting.reduce((units, byte) => units + (isContinuation(byte) ? 0 : byte >= 0xf0 ? 2 : 1), 0);
    return { read, written };
  }
}

defineInterface(TextEncoder, { shown: ['encoding'] });

/** @param {number} byte */
function isContinuation(byte) {
  return (byte & 0xc0) === 0x80;
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** @type {number | undefined} Open between the calls of one stream. */
  #decoder;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const encoding = native.encodingFor(toUSVString(label));
    if (!encoding) {
      const inChromium = failure('TextDecoder', `The encoding label provided ('${label}') is invalid.`);
      const error = new RangeError(host.pickMessage(inChromium, `The "${label}" encoding is not supported`));
      throw webidl.withCode(error, 'ERR_ENCODING_NOT_SUPPORTED');
    }
    const { fatal, ignoreBOM } = toDictionary(options, 'TextDecoder');
    this.#encoding = encoding;
    this.#fatal = !!fatal;
    this.#ignoreBOM = !!ignoreBOM;
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /**
   * @param {ArrayBufferLike | ArrayBufferView} [input]
   * @param {{ stream?: boolean }} [options]
   */
  decode(input = new Uint8Array(), options = undefined) {
    const member = 'TextDecoder.decode';
    const bytes = viewBytes(input);
    if (!bytes) throw typeError(member, "parameter 1 is not of type 'ArrayBuffer'.");
    const last = !toDictionary(options, member).stream;
    this.#decoder ??= native.openDecoder(this.#encoding, this.#ignoreBOM);
    const text = native.decodeChunk(this.#decoder, bytes, this.#fatal, last);
    if (last || text === undefined) this.#decoder = undefined;
    if (text !== undefined) return text;
    const ending = host.pickMessage('.', ` for encoding ${this.#encoding}`);
    throw typeError(member, `The encoded data was not valid${ending}`, 'ERR_ENCODING_INVALID_ENCODED_DATA');
  }
}

defineInterface(TextDecoder, { shown: ['encoding', 'fatal', 'ignoreBOM'] });

/** @param {string} data */
function btoa(data) {
  requireArguments(arguments.length, 1, 'Window.btoa');
  const encoded = native.latin1ToBase64(toUSVString(data));
  if (encoded !== undefined) return encoded;
  const problem = 'The string to be encoded contains characters outside of the Latin1 range.';
  throw domException('Window.btoa', host.pickMessage(problem, 'Invalid character'), 'InvalidCharacterError');
}

/** @param {string} data */
function atob(data) {
  requireArguments(arguments.length, 1, 'Window.atob');
  const text = toUSVString(data);
  const decoded = native.base64ToLatin1(text);
  if (decoded !== undefined) return decoded;
  const problem = 'The string to be decoded is not correctly encoded.';
  const inNode = /[^A-Za-z\d+/=\t\n\f\r ]/.test(text) ? 'Invalid character' : problem;
  throw domException('Window.atob', host.pickMessage(problem, inNode), 'InvalidCharacterError');
}

module.exports = { TextDecoder, TextEncoder, atob, btoa };
