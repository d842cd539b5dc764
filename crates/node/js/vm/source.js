'use strict';
// The options that scripts, functions and modules share.

const { invalidArgType } = require('../internal/errors.js');
const { validateBoolean, validateInteger, validateObject, validateString } = require('../internal/validate.js');

/**
 * @typedef {object} SourceOptions
 * @property {string} [filename]
 * @property {number} [lineOffset]
 * @property {number} [columnOffset]
 * @property {ArrayBufferView} [cachedData]
 * @property {boolean} [produceCachedData]
 * @property {import('./importers.js').ImportOption} [importModuleDynamically]
 */

const INT32 = [-(2 ** 31), 2 ** 31 - 1];

/**
 * @param {SourceOptions} options
 * @param {string} defaultName
 */
function placeOf(options, defaultName) {
  validateObject(options, 'options');
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, cachedData, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInteger(lineOffset, 'options.lineOffset', ...INT32);
  validateInteger(columnOffset, 'options.columnOffset', ...INT32);
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  validateBoolean(produceCachedData, 'options.produceCachedData');
  return { filename, line: lineOffset + 1, column: columnOffset + 1 };
}

/** There is no bytecode to hand out, so a cache is empty, and one that is handed in is rejected. */
const emptyCache = () => require('../buffer.js').Buffer.alloc(0);

/**
 * @param {object} compiled
 * @param {SourceOptions} options
 */
function describeCache(compiled, { cachedData, produceCachedData }) {
  if (cachedData) Object.assign(compiled, { cachedDataRejected: true });
  else if (produceCachedData) Object.assign(compiled, { cachedDataProduced: false });
}

module.exports = { describeCache, emptyCache, placeOf };
