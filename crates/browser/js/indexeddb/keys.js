'use strict';
// https://w3c.github.io/IndexedDB/#key-construct
//
// A key is encoded as a string, so that comparing code units gives the order of keys: a code unit for its type, and
// then its contents. A number takes four units. Text, bytes and arrays end with a zero, and a zero within text or bytes
// is followed by U+FFFF. Two keys in a row sort by the first and then by the second, which is the order of an index.

const { kindOf } = require('#web/values.native');
const { domError } = require('../base/idl.js');

const [END, NUMBER, DATE, STRING, BINARY, ARRAY] = '\x00\x01\x02\x03\x04\x05';
/** Behind a key, gives what sorts after it and before every greater key. Alone, it sorts after all. */
const AFTER = '\x06';
const ESCAPED_END = '\x00\uffff';
/** Chromium's limit on arrays in arrays. */
const MOST_DEPTH = 2000;
const UNITS_PER_CALL = 8192;

const bits = new DataView(new ArrayBuffer(8));
const { getTime } = Date.prototype;

/** A positive number gets its sign bit set, and a negative one has all its bits flipped. @param {number} number */
function encodeNumber(number) {
  bits.setFloat64(0, number + 0);
  const flip = number < 0 ? 0xffff : 0;
  const first = bits.getUint16(0) ^ (flip | 0x8000);
  return String.fromCharCode(first, bits.getUint16(2) ^ flip, bits.getUint16(4) ^ flip, bits.getUint16(6) ^ flip);
}

/** @param {string} key @param {number} at */
function decodeNumber(key, at) {
  const flip = key.charCodeAt(at) & 0x8000 ? 0 : 0xffff;
  for (let i = 0; i < 4; i++) bits.setUint16(2 * i, key.charCodeAt(at + i) ^ (i ? flip : flip | 0x8000));
  return bits.getFloat64(0);
}

/** @param {string} text */
const encodeText = (text) => text.replaceAll(END, ESCAPED_END) + END;

/** @param {ArrayBuffer | ArrayBufferView} source */
function encodeBytes(source) {
  const buffer = /** @type {ArrayBuffer} */ (ArrayBuffer.isView(source) ? source.buffer : source);
  if (buffer.detached) return undefined;
  const bytes = new Uint8Array(buffer, ArrayBuffer.isView(source) ? source.byteOffset : 0, source.byteLength);
  let text = '';
  for (let i = 0; i < bytes.length; i += UNITS_PER_CALL) {
    text += String.fromCharCode(...bytes.subarray(i, i + UNITS_PER_CALL));
  }
  return BINARY + encodeText(text);
}

/**
 * https://w3c.github.io/IndexedDB/#convert-value-to-key
 * @param {any} value
 * @param {unknown[]} [outer] The arrays that it is in.
 * @returns {string | undefined} nothing if it is not a valid key
 */
function encodeKey(value, outer = []) {
  if (typeof value === 'string') return STRING + encodeText(value);
  if (typeof value === 'number') return Number.isNaN(value) ? undefined : NUMBER + encodeNumber(value);
  const kind = kindOf(value);
  if (kind === 'Date') return Number.isNaN(getTime.call(value)) ? undefined : DATE + encodeNumber(getTime.call(value));
  if (kind === 'ArrayBuffer' || ArrayBuffer.isView(value)) return encodeBytes(value);
  if (kind !== 'Array' || outer.length >= MOST_DEPTH || outer.includes(value)) return undefined;
  const within = [...outer, value];
  let key = ARRAY;
  for (let i = 0, { length } = value; i < length; i++) {
    const item = Object.hasOwn(value, i) ? encodeKey(value[i], within) : undefined;
    if (item === undefined) return undefined;
    key += item;
  }
  return key + END;
}

/** Whether a value has the type of a key, valid or not. @param {unknown} value */
const hasKeyType = (value) =>
  ['string', 'number', 'Date', 'ArrayBuffer', 'Array'].includes(kindOf(value)) || ArrayBuffer.isView(value);

/** @param {unknown} value @param {string} member */
function toKey(value, member) {
  const key = encodeKey(value);
  if (key === undefined) throw domError('DataError', member, 'The parameter is not a valid key.');
  return key;
}

/** @param {string} key @returns {unknown} */
function decodeKey(key) {
  let at = 0;
  // A generator fills an array without calling the setters that a program may have put on its prototype.
  function* items() {
    while (key[at] !== END) yield read();
    at++;
  }
  /** @returns {unknown} */
  function read() {
    const type = key[at++];
    if (type === ARRAY) return [...items()];
    const start = at;
    if (type === NUMBER || type === DATE) {
      at += 4;
      return type === DATE ? new Date(decodeNumber(key, start)) : decodeNumber(key, start);
    }
    do at = key.indexOf(END, at) + 1;
    while (key[at] === ESCAPED_END[1]);
    const text = key.slice(start, at - 1).replaceAll(ESCAPED_END, END);
    return type === STRING ? text : Uint8Array.from(text, (unit) => unit.charCodeAt(0)).buffer;
  }
  return read();
}

/** What a key moves a key generator on to. @param {string} key */
const generatorNumberOf = (key) =>
  key[0] === NUMBER ? Math.max(0, Math.min(Math.floor(decodeNumber(key, 1)), 2 ** 53)) : 0;

module.exports = { AFTER, decodeKey, encodeKey, generatorNumberOf, hasKeyType, toKey };
