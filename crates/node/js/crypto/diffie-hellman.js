'use strict';
// Diffie-Hellman over a prime field.

const { errors } = require('../buffer/bytes.js');
const { validateInteger } = require('../internal/validate.js');
const { cryptoError, opensslError } = require('./errors.js');
const { bytesOf, isBinary, present } = require('./input.js');
const native = require('./keys.native');
const { fromBigInt, randomBits, toBigInt } = require('./primes.js');
const { seed } = require('./work.js');

/** @typedef {{ prime: bigint, generator: bigint, secretBits: number, secret?: bigint, share?: bigint }} State */

/** @type {Record<string, [bits: number, offset: number, secretBits: number]>} From RFC 2409 and RFC 3526. */
const GROUPS = {
  modp1: [768, 149686, 767],
  modp2: [1024, 129093, 1023],
  modp5: [1536, 741804, 200],
  modp14: [2048, 124476, 225],
  modp15: [3072, 1690314, 275],
  modp16: [4096, 240904, 325],
  modp17: [6144, 929484, 375],
  modp18: [8192, 4743158, 400],
};
const LEAST_BITS = 512;

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
/** @param {object} exchange */
const stateOf = (exchange) => /** @type {State} */ (states.get(exchange));

/** The RFCs define each prime by the first bits of π, which Machin's formula gives. @param {number} bits @param {number} offset */
function groupPrime(bits, offset) {
  const [size, guard] = [BigInt(bits), 32n];
  /** @param {bigint} inverse */
  function arctangent(inverse) {
    let sum = 0n;
    for (
      let term = (1n << (size - 130n + guard)) / inverse, odd = 1n;
      term !== 0n;
      term /= -inverse * inverse, odd += 2n
    )
      sum += term / odd;
    return sum;
  }
  const pi = (16n * arctangent(5n) - 4n * arctangent(239n)) >> guard;
  return (1n << size) - (1n << (size - 64n)) - 1n + ((pi + BigInt(offset)) << 64n);
}

/** @param {State} state @param {bigint} base @param {bigint} exponent */
function power({ prime }, base, exponent) {
  const result =
    prime >> BigInt(LEAST_BITS - 1) > 0 && native.power(fromBigInt(base), fromBigInt(exponent), fromBigInt(prime));
  if (!result) throw cryptoError('OPERATION_FAILED', 'Key generation failed');
  return result;
}

/** The flags of OpenSSL's `DH_check`. @param {State} state */
function flawsOf({ prime, generator }) {
  const bits = prime.toString(2).length;
  const flaws = (generator >= prime - 1n ? 8 : 0) | (bits < LEAST_BITS ? 0x80 : 0) | (prime % 2n ? 0 : 1);
  if (flaws) return flaws;
  if (!native.isPrime(fromBigInt(prime), false)) return 1;
  return native.isPrime(fromBigInt(prime), true) ? 0 : 2;
}

/** @param {object} exchange @param {State} state @param {number} verifyError */
function begin(exchange, state, verifyError) {
  states.set(exchange, state);
  Object.defineProperty(exchange, 'verifyError', { value: verifyError, enumerable: true });
}

/** @this {object} @param {unknown} sizeOrKey @param {any} [keyEncoding] @param {any} [generator] @param {any} [genEncoding] @returns {unknown} */
function DiffieHellman(sizeOrKey, keyEncoding, generator, genEncoding) {
  if (!new.target) return Reflect.construct(DiffieHellman, [sizeOrKey, keyEncoding, generator, genEncoding]);
  const expected = ['number', 'string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
  /** @param {unknown} value @param {string} name @param {string} [encoding] */
  function read(value, name, encoding) {
    if (typeof value === 'string' || isBinary(value)) return toBigInt(bytesOf(value, name, encoding));
    if (typeof value !== 'number') throw errors().invalidArgType(name, expected, value);
    validateInteger(value, name, -(2 ** 31), 2 ** 31 - 1);
    return BigInt(value);
  }
  if (keyEncoding && keyEncoding !== 'buffer' && !require('../buffer.js').Buffer.isEncoding(keyEncoding)) {
    [keyEncoding, generator, genEncoding] = [undefined, keyEncoding, generator];
  }
  let prime = read(sizeOrKey, 'sizeOrKey', keyEncoding || undefined);
  const base = read(generator || 2, 'generator', genEncoding);
  if (typeof sizeOrKey === 'number' && sizeOrKey < LEAST_BITS) throw opensslError('modulus too small');
  if (base < 2) throw opensslError('bad generator');
  if (typeof sizeOrKey === 'number')
    prime = toBigInt(/** @type {Uint8Array} */ (native.generatePrime(sizeOrKey, true, seed())));
  const state = { prime, generator: base, secretBits: prime.toString(2).length - 1 };
  return begin(this, state, flawsOf(state));
}

/** @this {object} @param {string} name @returns {unknown} */
function DiffieHellmanGroup(name) {
  if (!new.target) return Reflect.construct(DiffieHellmanGroup, [name]);
  if (typeof name !== 'string')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'Group name must be a string');
  if (!Object.hasOwn(GROUPS, name.toLowerCase())) throw cryptoError('UNKNOWN_DH_GROUP', 'Unknown DH group');
  const [bits, offset, secretBits] = GROUPS[name.toLowerCase()];
  return begin(this, { prime: groupPrime(bits, offset), generator: 2n, secretBits }, 0);
}

/** @param {bigint | undefined} number @param {string} side @param {unknown} encoding */
function presentKey(number, side, encoding) {
  if (number === undefined) throw cryptoError('INVALID_STATE', `No ${side} key - did you forget to generate one?`);
  return present(fromBigInt(number), encoding);
}

/** @type {ThisType<object> & Record<string, Function>} */
const sharedMembers = {
  /** @param {string} [encoding] */
  generateKeys(encoding) {
    const state = stateOf(this);
    state.secret ??= randomBits(state.secretBits) | (1n << BigInt(state.secretBits - 1));
    state.share = toBigInt(power(state, state.generator, state.secret));
    return presentKey(state.share, 'public', encoding);
  },

  /** @param {unknown} key @param {string} [inputEncoding] @param {string} [outputEncoding] */
  computeSecret(key, inputEncoding, outputEncoding) {
    const [state, share] = [stateOf(this), toBigInt(bytesOf(key, 'key', inputEncoding))];
    if (share < 2 || share > state.prime - 2n)
      throw cryptoError('INVALID_KEYLEN', `Supplied key is too ${share < 2 ? 'small' : 'large'}`, RangeError);
    if (state.secret === undefined)
      throw cryptoError('INVALID_STATE', 'Cannot compute shared secret without a private key');
    return present(power(state, share, state.secret), outputEncoding);
  },

  /** @param {string} [encoding] */
  getPrime(encoding) {
    return present(fromBigInt(stateOf(this).prime), encoding);
  },

  /** @param {string} [encoding] */
  getGenerator(encoding) {
    return present(fromBigInt(stateOf(this).generator), encoding);
  },

  /** @param {string} [encoding] */
  getPublicKey(encoding) {
    return presentKey(stateOf(this).share, 'public', encoding);
  },

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    return presentKey(stateOf(this).secret, 'private', encoding);
  },
};

Object.assign(DiffieHellmanGroup.prototype, sharedMembers);
Object.assign(DiffieHellman.prototype, sharedMembers, {
  /** @param {unknown} key @param {string} [encoding] */
  setPublicKey(key, encoding) {
    stateOf(this).share = toBigInt(bytesOf(key, 'key', encoding));
    return this;
  },

  /** @param {unknown} key @param {string} [encoding] */
  setPrivateKey(key, encoding) {
    stateOf(this).secret = toBigInt(bytesOf(key, 'key', encoding));
    return this;
  },
});

/** @param {unknown[]} args */
const createDiffieHellman = (...args) => Reflect.construct(DiffieHellman, args);
/** @param {unknown[]} args */
const createDiffieHellmanGroup = (...args) => Reflect.construct(DiffieHellmanGroup, args);

module.exports = {
  DiffieHellman,
  DiffieHellmanGroup,
  createDiffieHellman,
  createDiffieHellmanGroup,
  getDiffieHellman: createDiffieHellmanGroup,
};
