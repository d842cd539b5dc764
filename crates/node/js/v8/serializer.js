'use strict';
// `v8.Serializer`.

const { apply } = require('#web/intrinsics.js');
const { kindOf, previewEntries } = require('#web/values.native');
const { Buffer } = require('../buffer.js');
const { codedError } = require('../internal/errors.js');
const { ERROR_CLASSES, ERROR_TAG, REGEXP_FLAGS, TAG, VERSION, VIEW_CLASSES, Writer } = require('./wire-format.js');

/** @param {string} key */
const isIndex = (key) => `${Number(key) >>> 0}` === key && key !== '4294967295';

class Serializer {
  #out = new Writer();
  /** @type {Map<object, number>} */
  #ids = new Map();
  /** @type {Map<object, number>} */
  #transferred = new Map();
  #hasViewsAsHostObjects = false;

  writeHeader() {
    this.#out.byte(TAG.version);
    this.#out.varint(VERSION);
  }

  /** @param {unknown} value */
  writeValue(value) {
    this.#write(value);
    return true;
  }

  releaseBuffer() {
    return this.#out.release();
  }

  /** @param {number} id @param {unknown} buffer */
  transferArrayBuffer(id, buffer) {
    if (kindOf(Object(buffer)) !== 'ArrayBuffer')
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'arrayBuffer must be an ArrayBuffer');
    this.#transferred.set(Object(buffer), id >>> 0);
  }

  /** @param {number} value */
  writeUint32(value) {
    this.#out.varint(value >>> 0);
  }

  /** @param {number} high @param {number} low */
  writeUint64(high, low) {
    this.#out.varint((BigInt(high >>> 0) << 32n) | BigInt(low >>> 0));
  }

  /** @param {number} value */
  writeDouble(value) {
    this.#out.double(value);
  }

  /** @param {unknown} source */
  writeRawBytes(source) {
    if (!ArrayBuffer.isView(source))
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'source must be a TypedArray or a DataView');
    this.#out.bytes(source);
  }

  /** @param {boolean} isOn */
  _setTreatArrayBufferViewsAsHostObjects(isOn) {
    this.#hasViewsAsHostObjects = Boolean(isOn);
  }

  /** @param {string} message */
  _getDataCloneError(message) {
    return new Error(message);
  }

  /** @param {string} shown @returns {never} */
  #refuse(shown) {
    throw apply(this._getDataCloneError, this, [`${shown} could not be cloned.`]);
  }

  /** @param {number} tag @param {number[]} numbers */
  #tag(tag, ...numbers) {
    this.#out.byte(tag);
    for (const number of numbers) this.#out.varint(number);
  }

  /** @param {any} value @returns {void} */
  #write(value) {
    if (typeof value === 'string') return this.#string(value);
    if (typeof value === 'bigint') return this.#bigint(TAG.bigint, value);
    if (typeof value === 'symbol' || typeof value === 'function') return this.#refuse(String(value));
    if (typeof value === 'number' && Object.is(value | 0, value))
      return this.#tag(TAG.int32, ((value << 1) ^ (value >> 31)) >>> 0);
    if (typeof value === 'number') return this.#double(TAG.double, value);
    if (typeof value !== 'object' || value === null) return this.#tag(TAG[/** @type {'null'} */ (`${value}`)]);
    const id = this.#ids.get(value);
    if (id !== undefined) return this.#tag(TAG.reference, id);
    const isView = ArrayBuffer.isView(value);
    if (isView && !this.#hasViewsAsHostObjects) this.#write(value.buffer);
    this.#ids.set(value, this.#ids.size);
    return isView ? this.#view(value) : this.#object(value);
  }

  /** @param {number} tag @param {number} value */
  #double(tag, value) {
    this.#tag(tag);
    this.#out.double(value);
  }

  /** @param {string} text */
  #string(text) {
    if (this.#out.shortText(text)) return;
    const isWide = /[^\0-\xff]/.test(text);
    const bytes = Buffer.from(text, isWide ? 'utf16le' : 'latin1');
    // Wide characters start at an even place.
    const sizeOfLength = Math.ceil((32 - Math.clz32(bytes.length)) / 7);
    if (isWide && (this.#out.length + 1 + sizeOfLength) % 2 === 1) this.#tag(TAG.padding);
    this.#tag(isWide ? TAG.utf16 : TAG.latin1, bytes.length);
    this.#out.bytes(bytes);
  }

  /** @param {number} tag @param {bigint} value */
  #bigint(tag, value) {
    const digits = [];
    for (let rest = value < 0n ? -value : value; rest > 0n; rest >>= 64n) digits.push(rest);
    this.#tag(tag, digits.length * 16 + Number(value < 0n));
    this.#out.bytes(BigUint64Array.from(digits));
  }

  /** @param {ArrayBufferView} view */
  #view(view) {
    if (!this.#hasViewsAsHostObjects)
      return this.#tag(TAG.view, Reflect.get(VIEW_CLASSES, kindOf(view)), view.byteOffset, view.byteLength, 0);
    this.#tag(TAG.hostObject);
    return /** @type {any} */ (this)._writeHostObject(view);
  }

  /** Gives how many there were. @param {any} object @param {string[]} keys */
  #properties(object, keys) {
    let count = 0;
    for (const key of keys) {
      // A getter may have deleted it.
      if (!Object.hasOwn(object, key)) continue;
      const value = object[key];
      this.#write(isIndex(key) ? Number(key) : key);
      this.#write(value);
      count++;
    }
    return count;
  }

  /** @param {unknown[]} array */
  #array(array) {
    const [keys, { length }] = [Object.keys(array), array];
    const isDense = length === 0 || keys[length - 1] === `${length - 1}`;
    this.#tag(isDense ? TAG.denseArray : TAG.sparseArray, length);
    for (let index = 0; isDense && index < length; index++) this.#write(array[index]);
    const count = this.#properties(array, isDense ? keys.slice(length) : keys);
    this.#tag(isDense ? TAG.endOfDenseArray : TAG.endOfSparseArray, count, length);
  }

  /** @param {Error} error */
  #error(error) {
    this.#tag(TAG.error);
    if (Object.hasOwn(ERROR_CLASSES, error.name)) this.#tag(Reflect.get(ERROR_CLASSES, error.name));
    const [message, cause] = ['message', 'cause'].map((key) => Object.getOwnPropertyDescriptor(error, key));
    const { stack } = error;
    /** @type {[tag: number, isThere: unknown, value: () => unknown][]} */
    const parts = [
      [ERROR_TAG.message, message && 'value' in message, () => `${message?.value}`],
      [ERROR_TAG.stack, typeof stack === 'string', () => stack],
      [ERROR_TAG.cause, cause && 'value' in cause, () => cause?.value],
    ];
    for (const [tag, , value] of parts.filter(([, isThere]) => isThere)) {
      this.#tag(tag);
      this.#write(value());
    }
    this.#tag(ERROR_TAG.end);
  }

  /** @param {ArrayBuffer} buffer */
  #buffer(buffer) {
    const id = this.#transferred.get(buffer);
    if (id !== undefined) return this.#tag(TAG.transferredBuffer, id);
    if (buffer.resizable) this.#tag(TAG.resizableBuffer, buffer.byteLength, buffer.maxByteLength);
    else this.#tag(TAG.buffer, buffer.byteLength);
    return this.#out.bytes(new Uint8Array(buffer));
  }

  /** @param {any} object @returns {void} */
  #object(object) {
    const kind = kindOf(object);
    const inner = (/** @type {any} */ Class) => apply(Class.prototype.valueOf, object, []);
    switch (kind) {
      case 'Object':
        this.#tag(TAG.object);
        return this.#tag(TAG.endOfObject, this.#properties(object, Object.keys(object)));
      case 'Array':
        return this.#array(object);
      case 'Map':
      case 'Set': {
        const [entries] = previewEntries(object);
        this.#tag(kind === 'Map' ? TAG.map : TAG.set);
        for (const entry of entries) this.#write(entry);
        return this.#tag(kind === 'Map' ? TAG.endOfMap : TAG.endOfSet, entries.length);
      }
      case 'Date':
        return this.#double(TAG.date, inner(Date));
      case 'Number':
        return this.#double(TAG.numberObject, inner(Number));
      case 'Boolean':
        return this.#tag(inner(Boolean) ? TAG.trueObject : TAG.falseObject);
      case 'BigInt':
        return this.#bigint(TAG.bigintObject, inner(BigInt));
      case 'String':
        this.#tag(TAG.stringObject);
        return this.#string(inner(String));
      case 'RegExp':
        this.#tag(TAG.regExp);
        this.#string(object.source);
        return this.#out.varint([...object.flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0));
      case 'Error':
        return this.#error(object);
      case 'ArrayBuffer':
        return this.#buffer(object);
      default:
        return this.#refuse(`#<${kind === 'Proxy' ? 'Object' : kind}>`);
    }
  }
}

module.exports = { Serializer };
