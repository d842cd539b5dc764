'use strict';

// `readInt16LE`, `writeDoubleBE` and the rest of their family.

const { validateNumber } = require('../internal/validate.js');
const { errors, outOfBounds } = require('./bytes.js');

/** @param {string} name @param {number} value @param {number} min @param {number} max */
function checkWholeNumber(name, value, min, max) {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  validateNumber(value, name);
  if (Math.floor(value) !== value) throw errors().outOfRange(name, 'an integer', value);
  throw max < 0 ? outOfBounds() : errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/** @param {Uint8Array} bytes @param {number} offset @param {number} size */
const checkOffset = (bytes, offset, size) => checkWholeNumber('offset', offset, 0, bytes.length - size);

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function checkFits(value, size, signed) {
  const bits = size * 8 - Number(signed);
  const limit = 2 ** bits;
  const min = signed ? -limit : 0;
  const tooLarge = size === 8 ? value >= limit : value > limit - 1;
  if (!tooLarge && !(value < min)) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range = size > 4 ? `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${min} and <= ${limit - 1}`;
  throw errors().outOfRange('value', range, value);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {number} size
 * @param {boolean} signed
 * @param {boolean} little
 */
function readInteger(bytes, offset, size, signed, little) {
  checkOffset(bytes, offset, size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[offset + (little ? size - 1 - i : i)];
  return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
}

/**
 * @param {Uint8Array} bytes @param {number} value @param {number} offset @param {number} size
 * @param {boolean} signed @param {boolean} little
 */
function writeInteger(bytes, value, offset, size, signed, little) {
  checkFits(value, size, signed);
  checkOffset(bytes, offset, size);
  for (let i = 0, rest = Math.trunc(value); i < size; i++, rest = Math.floor(rest / 256)) {
    bytes[offset + (little ? i : size - 1 - i)] = rest;
  }
  return offset + size;
}

/** @param {Uint8Array} bytes @param {number} offset @param {number} size */
function viewAt(bytes, offset, size) {
  checkOffset(bytes, offset, size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** @type {Record<string, Function>} */
const numberMethods = {};

/**
 * @param {string} suffix
 * @param {(this: Uint8Array, offset: number, size: number) => unknown} read
 * @param {(this: Uint8Array, value: never, offset: number, size: number) => number} write
 */
function define(suffix, read, write) {
  for (const spelling of [suffix, suffix.replace('UInt', 'Uint')]) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

/** @param {string} suffix @param {number} size @param {boolean} signed @param {boolean} little */
function defineInteger(suffix, size, signed, little) {
  define(
    suffix,
    function (offset = 0) {
      return readInteger(this, offset, size, signed, little);
    },
    function (value, offset = 0) {
      return writeInteger(this, +value, offset, size, signed, little);
    },
  );
}

/** @param {string} suffix @param {boolean} signed @param {boolean} little */
function defineIntegerOfAnySize(suffix, signed, little) {
  define(
    suffix,
    function (offset, size) {
      if (offset === undefined) validateNumber(offset, 'offset');
      checkWholeNumber('byteLength', size, 1, 6);
      return readInteger(this, offset, size, signed, little);
    },
    function (value, offset, size) {
      checkWholeNumber('byteLength', size, 1, 6);
      return writeInteger(this, +value, offset, size, signed, little);
    },
  );
}

/** @param {string} suffix @param {'Float32' | 'Float64' | 'BigInt64' | 'BigUint64'} type @param {boolean} little */
function defineThroughDataView(suffix, type, little) {
  const size = type === 'Float32' ? 4 : 8;
  define(
    suffix,
    function (offset = 0) {
      return viewAt(this, offset, size)[`get${type}`](0, little);
    },
    function (value, offset = 0) {
      if (type.startsWith('Big')) checkFits(value, size, type === 'BigInt64');
      viewAt(this, offset, size)[`set${type}`](0, value, little);
      return offset + size;
    },
  );
}

defineInteger('Int8', 1, true, true);
defineInteger('UInt8', 1, false, true);
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['Int', 'UInt']) {
    const signed = type === 'Int';
    defineInteger(`${type}16${order}`, 2, signed, little);
    defineInteger(`${type}32${order}`, 4, signed, little);
    defineIntegerOfAnySize(`${type}${order}`, signed, little);
    defineThroughDataView(`Big${type}64${order}`, signed ? 'BigInt64' : 'BigUint64', little);
  }
  defineThroughDataView(`Float${order}`, 'Float32', little);
  defineThroughDataView(`Double${order}`, 'Float64', little);
}

module.exports = { numberMethods };
