'use strict';
// `node:util/types`: what a value really is, whatever its prototype claims.

const { kindOf } = require('#web/values.native');

/**
 * @param {...string} kinds
 * @returns {(value: unknown) => boolean}
 */
function is(...kinds) {
  return (value) => kinds.includes(kindOf(value));
}

/** For what no program here can obtain: addons' pointers and cryptographic keys. */
const never = is();
const ELEMENT_TYPES = 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64';

module.exports = {
  isArgumentsObject: is('Arguments'),
  isArrayBuffer: is('ArrayBuffer'),
  isAsyncFunction: is('AsyncFunction', 'AsyncGeneratorFunction'),
  isBigIntObject: is('BigInt'),
  isBooleanObject: is('Boolean'),
  isDate: is('Date'),
  isExternal: never,
  isGeneratorFunction: is('GeneratorFunction', 'AsyncGeneratorFunction'),
  isGeneratorObject: is('Generator', 'AsyncGenerator'),
  isMap: is('Map'),
  isMapIterator: is('Map Iterator'),
  isModuleNamespaceObject: is('Module'),
  isNativeError: is('Error'),
  isNumberObject: is('Number'),
  isPromise: is('Promise'),
  isProxy: is('Proxy'),
  isRegExp: is('RegExp'),
  isSet: is('Set'),
  isSetIterator: is('Set Iterator'),
  isSharedArrayBuffer: is('SharedArrayBuffer'),
  isStringObject: is('String'),
  isSymbolObject: is('Symbol'),
  isWeakMap: is('WeakMap'),
  isWeakSet: is('WeakSet'),
  isAnyArrayBuffer: is('ArrayBuffer', 'SharedArrayBuffer'),
  isBoxedPrimitive: is('BigInt', 'Boolean', 'Number', 'String', 'Symbol'),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: is('DataView'),
  isTypedArray: (/** @type {unknown} */ value) => ArrayBuffer.isView(value) && kindOf(value) !== 'DataView',
  ...Object.fromEntries(ELEMENT_TYPES.split(' ').map((type) => [`is${type}Array`, is(`${type}Array`)])),
  isKeyObject: (/** @type {unknown} */ value) => require('../crypto/key-object.js').isKeyObject(value),
  isCryptoKey: (/** @type {unknown} */ value) => require('../crypto/crypto-key.js').isCryptoKey(value),
};
