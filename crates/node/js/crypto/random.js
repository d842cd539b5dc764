'use strict';
// Random values, which follow the run's seed. With a callback they take a work request to the thread pool.

const { fillRandom, now, timeOrigin } = require('#web/runtime.native');
const { Bytes, errors } = require('../buffer/bytes.js');
const { queueEmptyWork } = require('../crypto.native');
const { nextTick } = require('../ticks.native');
const { validateBoolean, validateFunction, validateNumber, validateObject } = require('../internal/validate.js');
const { isBinary, viewOf } = require('./input.js');

const MAX_BYTES = 2 ** 31 - 1;
const WIDEST_RANGE = 2 ** 48 - 1;
/** Node's `randomInt` caches this many numbers. With a callback, refilling the cache is a work request. */
const CACHE_SIZE = 1024;

/** @param {any} count @param {string} name @param {number} unit @param {number} most */
function byteCount(count, name, unit, most) {
  validateNumber(count, name);
  const bytes = count * unit;
  if (!(bytes >= 0 && bytes <= most)) throw errors().outOfRange(name, `>= 0 && <= ${most}`, bytes);
  return bytes >>> 0;
}

/** @param {any} buffer @param {number} offset @param {number | undefined} size Both count elements. */
function rangeToFill(buffer, offset, size) {
  if (!isBinary(buffer)) throw errors().invalidArgType('buf', ['ArrayBuffer', 'ArrayBufferView'], buffer);
  const unit = Reflect.get(buffer, 'BYTES_PER_ELEMENT') ?? 1;
  const start = byteCount(offset, 'offset', unit, Math.min(buffer.byteLength, MAX_BYTES));
  const end = size === undefined ? buffer.byteLength : start + byteCount(size, 'size', unit, MAX_BYTES);
  if (end > buffer.byteLength) throw errors().outOfRange('size + offset', `<= ${buffer.byteLength}`, end);
  return viewOf(buffer, 'buf').subarray(start, end);
}

/** @template T @param {T} buffer @param {number} [size] */
function randomFillSync(buffer, offset = 0, size) {
  fillRandom(rangeToFill(buffer, offset, size));
  return buffer;
}

/** @param {unknown} buffer @param {any[]} rest An offset and a size, both optional, and the callback. */
function randomFill(buffer, ...rest) {
  const count = [0, 1].find((index) => typeof rest[index] === 'function') ?? 2;
  const [callback, [offset, size]] = [rest[count], rest.slice(0, count)];
  if (isBinary(buffer)) validateFunction(callback, 'callback');
  const range = rangeToFill(buffer, count === 0 ? 0 : offset, size);
  if (range.length === 0) return void callback(null, buffer);
  queueEmptyWork('random bytes', () => {
    fillRandom(range);
    callback(null, buffer);
  });
}

/** @param {number} size @param {(error: null, bytes: Uint8Array) => void} [callback] */
function randomBytes(size, callback) {
  const bytes = new Bytes(byteCount(size, 'size', 1, MAX_BYTES));
  return callback === undefined ? randomFillSync(bytes) : randomFill(bytes, 0, bytes.length, callback);
}

let cached = 0;
/** @type {(() => void)[]} */
const awaitingCache = [];

function refillCache() {
  cached = CACHE_SIZE;
  for (const retry of awaitingCache.splice(0)) retry();
}

/** @param {number} range */
function drawBelow(range) {
  const limit = WIDEST_RANGE - (WIDEST_RANGE % range);
  for (;;) {
    const drawn = randomFillSync(new Bytes(6)).reduce((sum, byte) => sum * 256 + byte);
    if (drawn < limit) return drawn % range;
  }
}

/** @param {any[]} args An optional minimum, a maximum, and an optional callback. @returns {number | void} */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > WIDEST_RANGE)
    throw errors().outOfRange(hasMin ? 'max - min' : 'max', `<= ${WIDEST_RANGE}`, max - min);
  if (callback && cached === 0) {
    if (awaitingCache.push(() => randomInt(...args)) === 1) queueEmptyWork('random bytes', refillCache);
    return;
  }
  cached = (cached || CACHE_SIZE) - 1;
  const value = min + drawBelow(max - min);
  return callback ? nextTick(callback, undefined, value) : value;
}

/** @param {{ disableEntropyCache?: boolean }} [options] */
function randomUUID(options = {}) {
  validateObject(options, 'options');
  validateBoolean(options.disableEntropyCache ?? false, 'options.disableEntropyCache');
  return require('#web/crypto.js').randomUUID();
}

/** @param {{ disableEntropyCache?: boolean }} [options] */
function randomUUIDv7(options) {
  const time = Math.floor(timeOrigin() + now())
    .toString(16)
    .padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID(options).slice(15)}`;
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
