'use strict';
// V8's flag `--expose-gc`, which gives each context that is made from then on a function `gc`.

const { collectGarbage } = require('#web/runtime.native');

const gcFlag = { isSet: false };

/** @param {{ execution?: 'sync' | 'async' }} [options] */
function gc(options) {
  collectGarbage();
  return options?.execution === 'async' ? Promise.resolve() : undefined;
}

/** @param {object} global */
const exposeGc = (global) => void Object.defineProperty(global, 'gc', { value: gc, writable: true, enumerable: true });

module.exports = { exposeGc, gcFlag };
