'use strict';
// What the algorithms of Web Crypto share.

const { queueEmptyWork } = require('../crypto.native');

/** @import { Work } from './subtle-types.js' */

/** @param {string} name @param {string} message @param {unknown} [cause] @returns {Error} */
function exception(name, message, cause) {
  const { DOMException } = require('#web/dom-exception.js');
  return Reflect.construct(DOMException, [message, cause === undefined ? name : { name, cause }]);
}

/** @param {unknown} [cause] */
const operationFailed = (cause) =>
  exception('OperationError', 'The operation failed for an operation-specific reason', cause);

/** @param {import('../crypto.native').Purpose} purpose @param {() => unknown} compute @returns {Work} */
function quickWork(purpose, compute) {
  return (done) => {
    try {
      const result = compute();
      queueEmptyWork(purpose, () => done(null, result));
    } catch (error) {
      queueEmptyWork(purpose, () => done(operationFailed(error)));
    }
  };
}

/** @param {Record<string, any>} algorithm */
const hashOf = ({ hash }) => require('./hash.js').findHash(`${hash.name}`);

/** The first `length` bits. @param {Uint8Array} bytes @param {number} length */
function firstBits(bytes, length) {
  const result = Uint8Array.from(bytes.subarray(0, Math.ceil(length / 8)));
  if (length % 8) result[result.length - 1] &= 0xff00 >> (length % 8);
  return result;
}

module.exports = { exception, firstBits, hashOf, operationFailed, quickWork };
