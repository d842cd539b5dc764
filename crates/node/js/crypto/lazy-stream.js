'use strict';
// Hashes and ciphers are also streams, but seldom used as such, so their stream state is created on first use.

const { Transform } = require('../stream/transform.js');

const SIDES = ['_readableState', '_writableState'];

/** @param {Function} Class @param {(instance: any) => object | undefined} optionsOf */
function deferStream(Class, optionsOf) {
  for (const side of SIDES) {
    Object.defineProperty(Class.prototype, side, {
      get() {
        for (const each of SIDES) Reflect.set(this, each, undefined);
        Reflect.apply(Transform, this, [{ ...optionsOf(this), decodeStrings: false }]);
        return Reflect.get(this, side);
      },
      set(value) {
        Object.defineProperty(this, side, { value, writable: true, enumerable: true, configurable: true });
      },
      configurable: true,
    });
  }
}

module.exports = { deferStream };
