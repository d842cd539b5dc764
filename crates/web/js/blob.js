'use strict';
// https://w3c.github.io/FileAPI/#blob-section

const { concatBytes, readAs, viewBytes } = require('./bytes.js');
const { encodeUtf8 } = require('./encoding.native');
const host = require('./host.js');
const {
  defineInterface,
  isObject,
  requireArguments,
  toDictionary,
  toSequence,
  toUSVString,
  typeError,
} = require('./webidl.js');

/** @typedef {string | ArrayBufferLike | ArrayBufferView | Blob} BlobPart */
/**
 * @typedef {object} BackingFile
 * @property {() => boolean} hasChanged A blob cannot be read once its file has changed.
 * @property {() => Promise<void>} read Waits as long as one read of the file takes.
 */

const FILE_CHUNK = 65536;

/**
 * How Web IDL's `[Clamp]` rounds.
 * @param {number} value
 */
function roundToEven(value) {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** @type {(value: unknown) => { bytes: Uint8Array, type: string } | undefined} The bytes must not be changed. */
let blobContents;
/** @type {(blob: Blob, file: BackingFile) => Blob} */
let backByFile;

const notReadable = () =>
  new (require('./dom-exception.js').DOMException)('The blob could not be read', 'NotReadableError');

class Blob {
  #bytes;
  #type;
  /** @type {BackingFile[]} */
  #files = [];

  static {
    blobContents = (value) => {
      if (!isObject(value) || !(#bytes in value)) return undefined;
      return {
        type: value.#type,
        get bytes() {
          return value.#readableBytes();
        },
      };
    };
    backByFile = (blob, file) => (blob.#files.push(file), blob);
  }

  /**
   * @param {Iterable<BlobPart>} [parts]
   * @param {{ type?: string, endings?: string }} [options]
   */
  constructor(parts = [], options = undefined) {
    const pieces = toSequence(parts, 'Blob', (part) => {
      if (!isObject(part) || !(#bytes in part)) return viewBytes(part) ?? toUSVString(part);
      this.#files.push(...part.#files);
      return part.#bytes;
    });
    const given = toDictionary(options, 'Blob');
    const { endings: givenEndings = 'transparent' } = given;
    const endings = `${givenEndings}`;
    if (endings !== 'transparent' && endings !== 'native') {
      const problem = `The provided value '${endings}' is not a valid enum value of type EndingType.`;
      throw typeError('Blob', problem, 'ERR_INVALID_ARG_VALUE');
    }
    /** @param {string} text */
    const encode = (text) => encodeUtf8(endings === 'native' ? text.replace(/\r\n?/g, '\n') : text);
    this.#bytes = concatBytes(pieces.map((piece) => (typeof piece === 'string' ? encode(piece) : piece)));
    const { type: givenType = '' } = given;
    const type = `${givenType}`;
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase();
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.#bytes.length, type = '') {
    const part = new Blob([this.#bytes.subarray(roundToEven(start), roundToEven(end))], { type });
    part.#files = this.#files;
    return part;
  }

  stream() {
    if (this.#files.length === 0) return host.blobStream(this.#bytes);
    let offset = 0;
    return new /** @type {any} */ (globalThis).ReadableStream({
      type: 'bytes',
      pull: async (/** @type {any} */ controller) => {
        await this.#readFiles(0);
        if (offset < this.size) return controller.enqueue(this.#bytes.slice(offset, (offset += FILE_CHUNK)));
        controller.close();
        controller.byobRequest?.respond(0);
      },
    });
  }

  text() {
    return this.#read(2, readAs.text);
  }

  arrayBuffer() {
    return this.#read(1, readAs.arrayBuffer);
  }

  bytes() {
    return this.#read(2, readAs.bytes);
  }

  /**
   * @template T
   * @param {number} microtasks How many Node takes.
   * @param {(bytes: Uint8Array) => T} convert
   * @returns {Promise<T>}
   */
  #read(microtasks, convert) {
    if (this.#files.length > 0) return this.#readFiles(this.size).then(() => convert(this.#bytes));
    return new Promise((resolve) => host.afterBlobRead(microtasks, () => resolve(convert(this.#bytes))));
  }

  /** @param {number} size */
  async #readFiles(size) {
    for (let offset = 0; offset <= size; offset += FILE_CHUNK) {
      await this.#files[0].read();
      this.#readableBytes();
    }
  }

  #readableBytes() {
    if (this.#files.some((file) => file.hasChanged())) throw notReadable();
    return this.#bytes;
  }
}

defineInterface(Blob, { shown: ['size', 'type'] });

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<BlobPart>} parts
   * @param {string} name
   * @param {{ type?: string, lastModified?: number }} [options]
   */
  constructor(parts, name, options = undefined) {
    requireArguments(arguments.length, 2, 'File');
    super(parts, options);
    this.#name = toUSVString(name);
    this.#lastModified = Math.trunc(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(File, { shown: ['size', 'type', 'name', 'lastModified'] });

module.exports = { Blob, File, backByFile, blobContents };
