'use strict';
// `v8.Deserializer`.

const { recent } = require('#web/intrinsics.js');
const { codedError } = require('../internal/errors.js');
const {
  ERROR_CLASSES,
  ERROR_TAG,
  REGEXP_FLAGS,
  Reader,
  TAG,
  VERSION,
  VIEW_CLASSES,
  malformed,
} = require('./wire-format.js');

const CONSTANTS = new Map([
  [TAG.undefined, undefined],
  [TAG.null, null],
  [TAG.true, true],
  [TAG.false, false],
]);
/** From this version on, a view has flags. */
const VERSION_WITH_FLAGS = 14;

/** @param {string} name @returns {any} */
const classNamed = (name) => (name === 'Float16Array' ? recent.Float16Array : Reflect.get(globalThis, name));

/** @param {Record<string, number>} tags @param {number} tag */
const classOf = (tags, tag) => classNamed(Object.keys(tags).find((name) => tags[name] === tag) ?? '');

/** @param {object} object @param {unknown} key @param {unknown} value */
function define(object, key, value, enumerable = true) {
  if (typeof key !== 'string' && typeof key !== 'number') throw malformed();
  if (!Reflect.defineProperty(object, key, { value, enumerable, writable: true, configurable: true }))
    throw malformed();
}

class Deserializer {
  #in;
  #version = 0;
  /** By their ids. @type {unknown[]} */
  #objects = [];
  /** @type {Map<number, unknown>} */
  #transferred = new Map();

  /** @param {unknown} buffer */
  constructor(buffer) {
    if (!ArrayBuffer.isView(buffer))
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'buffer must be a TypedArray or a DataView');
    this.buffer = buffer;
    this.#in = new Reader(buffer);
  }

  readHeader() {
    if (this.#in.source[this.#in.at] === TAG.version) this.#version = (this.#in.byte(), this.#in.varint());
    if (this.#version < 13 || this.#version > VERSION) {
      throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
    }
    return true;
  }

  getWireFormatVersion() {
    return this.#version;
  }

  /** @param {number} id @param {unknown} buffer */
  transferArrayBuffer(id, buffer) {
    this.#transferred.set(id, buffer);
  }

  readUint32() {
    return this.#in.varint() >>> 0;
  }

  readUint64() {
    const value = this.#in.bigVarint();
    return [Number(BigInt.asUintN(32, value >> 32n)), Number(BigInt.asUintN(32, value))];
  }

  readDouble() {
    return this.#in.double();
  }

  /** @param {number} length */
  readRawBytes(length) {
    return this.#in.bytes(length);
  }

  /** @returns {any} */
  readValue() {
    const value = this.#read(this.#nextTag());
    return value instanceof ArrayBuffer && this.#takes(TAG.view) ? this.#keep(this.#view(value)) : value;
  }

  #nextTag() {
    let tag;
    while ((tag = this.#in.byte()) === TAG.padding);
    return tag;
  }

  /** @param {number} tag */
  #takes(tag) {
    while (this.#in.source[this.#in.at] === TAG.padding) this.#in.at++;
    return this.#in.source[this.#in.at] === tag && ++this.#in.at > 0;
  }

  /** @template T @param {T} object */
  #keep(object) {
    this.#objects.push(object);
    return object;
  }

  /** @param {string} encoding */
  #text(encoding) {
    return this.#in.bytes(this.#in.varint()).toString(encoding);
  }

  #bigint() {
    const bits = this.#in.varint();
    const digits = /** @type {any} */ (this.#in.bytes(Math.floor(bits / 2)));
    const size = BigInt(`0x0${require('../buffer.js').Buffer.from(digits).reverse().toString('hex')}`);
    return bits % 2 === 1 ? -size : size;
  }

  /** @param {ArrayBuffer} buffer */
  #view(buffer) {
    const [Class, offset, size] = [classOf(VIEW_CLASSES, this.#in.varint()), this.#in.varint(), this.#in.varint()];
    if (this.#version >= VERSION_WITH_FLAGS) this.#in.varint();
    const width = Class?.BYTES_PER_ELEMENT ?? 1;
    if (!Class || offset + size > buffer.byteLength || offset % width !== 0 || size % width !== 0) throw malformed();
    return new Class(buffer, offset, size / width);
  }

  /**
   * Reads up to the tag `end`, and then the `counts` that follow it.
   * @template T @param {T} target @param {number} end @param {number} counts @param {(target: any) => unknown} readOne
   */
  #fill(target, end, counts, readOne) {
    while (!this.#takes(end)) readOne(target);
    for (let left = counts; left > 0; left--) this.#in.varint();
    return target;
  }

  #property = (/** @type {object} */ object) => define(object, this.readValue(), this.readValue());

  /** @param {boolean} isDense */
  #array(isDense) {
    const length = this.#in.varint();
    if (length > (isDense ? this.#in.source.length : 2 ** 32 - 1)) throw malformed();
    /** @type {unknown[]} */
    const array = this.#keep([]);
    for (let index = 0; isDense && index < length; index++) if (!this.#takes(TAG.hole)) array[index] = this.readValue();
    array.length = length;
    return this.#fill(array, isDense ? TAG.endOfDenseArray : TAG.endOfSparseArray, 2, this.#property);
  }

  #error() {
    const Class = classOf(ERROR_CLASSES, this.#in.source[this.#in.at]);
    if (Class) this.#in.byte();
    const error = this.#keep(new (Class ?? Error)());
    error.stack = undefined;
    return this.#fill(error, ERROR_TAG.end, 0, () => {
      const tag = this.#in.byte();
      const key = Object.keys(ERROR_TAG).find((name) => Reflect.get(ERROR_TAG, name) === tag);
      define(error, key, this.readValue(), false);
    });
  }

  #regExp() {
    const id = this.#objects.push(undefined) - 1;
    const [source, bits] = [this.readValue(), this.#in.varint()];
    try {
      return (this.#objects[id] = new RegExp(source, [...REGEXP_FLAGS].filter((_, bit) => bits & (1 << bit)).join('')));
    } catch {
      throw malformed();
    }
  }

  /** @param {boolean} isResizable */
  #buffer(isResizable) {
    const size = this.#in.varint();
    const options = isResizable ? { maxByteLength: this.#in.varint() } : undefined;
    const bytes = this.#in.bytes(size);
    if (options && !(size <= options.maxByteLength && options.maxByteLength < 2 ** 31)) throw malformed();
    const buffer = new ArrayBuffer(size, options);
    new Uint8Array(buffer).set(bytes);
    return buffer;
  }

  /** @param {number} tag @returns {unknown} */
  #read(tag) {
    if (CONSTANTS.has(tag)) return CONSTANTS.get(tag);
    switch (tag) {
      case TAG.int32: {
        const zigzag = this.#in.varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case TAG.uint32:
        return this.readUint32();
      case TAG.double:
        return this.#in.double();
      case TAG.bigint:
        return this.#bigint();
      case TAG.utf8:
        return this.#text('utf8');
      case TAG.latin1:
        return this.#in.latin1(this.#in.varint());
      case TAG.utf16:
        return this.#text('utf16le');
      case TAG.reference:
        return this.#objects[this.#in.varint()] ?? this.#fail();
      case TAG.object:
        return this.#fill(this.#keep({}), TAG.endOfObject, 1, this.#property);
      case TAG.denseArray:
      case TAG.sparseArray:
        return this.#array(tag === TAG.denseArray);
      case TAG.map:
        return this.#fill(this.#keep(new Map()), TAG.endOfMap, 1, (map) => map.set(this.readValue(), this.readValue()));
      case TAG.set:
        return this.#fill(this.#keep(new Set()), TAG.endOfSet, 1, (set) => set.add(this.readValue()));
      case TAG.date:
        return this.#keep(new Date(this.#in.double()));
      case TAG.trueObject:
      case TAG.falseObject:
        return this.#keep(Object(tag === TAG.trueObject));
      case TAG.numberObject:
        return this.#keep(Object(this.#in.double()));
      case TAG.bigintObject:
        return this.#keep(Object(this.#bigint()));
      case TAG.stringObject:
        return this.#keep(Object(this.readValue()));
      case TAG.regExp:
        return this.#regExp();
      case TAG.error:
        return this.#error();
      case TAG.buffer:
      case TAG.resizableBuffer:
        return this.#keep(this.#buffer(tag === TAG.resizableBuffer));
      case TAG.transferredBuffer:
        return this.#keep(this.#transferred.get(this.#in.varint()) ?? this.#fail());
      case TAG.hostObject: {
        const id = this.#objects.push(undefined) - 1;
        return (this.#objects[id] = /** @type {any} */ (this)._readHostObject?.() ?? this.#fail());
      }
      default:
        return this.#fail();
    }
  }

  /** @returns {never} */
  #fail() {
    throw malformed();
  }
}

module.exports = { Deserializer, classNamed };
