'use strict';
// Structural comparison, for `assert` and `util.isDeepStrictEqual`.

const { isPrimitive } = require('#web/inspect/format.js');
const { apply } = require('#web/intrinsics.js');
const { kindOf, previewEntries, typedArrayKeys } = require('#web/values.native');
const { compare } = require('../buffer.native');

/** @typedef {'loose' | 'strict' | 'partial'} Mode In `partial`, the actual value may hold more. */

const { propertyIsEnumerable, toString } = Object.prototype;

/** @type {Record<string, ((box: any) => unknown) | undefined>} */
const INNER_VALUE = {
  Date: (date) => apply(Date.prototype.getTime, date, []),
  RegExp: ({ source, flags, lastIndex }) => `/${source}/${flags} ${lastIndex}`,
  Number: (box) => apply(Number.prototype.valueOf, box, []),
  String: (box) => apply(String.prototype.valueOf, box, []),
  Boolean: (box) => apply(Boolean.prototype.valueOf, box, []),
  BigInt: (box) => apply(BigInt.prototype.valueOf, box, []),
  Symbol: (box) => apply(Symbol.prototype.valueOf, box, []),
};

/** @param {string} name */
const isIndex = (name) => /^(?:0|[1-9]\d*)$/.test(name);

/** @param {unknown[]} array */
const withoutHoles = (array) => Object.entries(array).flatMap(([key, value]) => (isIndex(key) ? [value] : []));

/** @param {unknown} value */
const isStructure = (value) => typeof value === 'object' && value !== null;

/**
 * A proxy is compared by what its traps answer.
 * @param {object} object
 */
function comparedKind(object) {
  if (Array.isArray(object)) return 'Array';
  const kind = kindOf(object);
  if (kind !== 'Object' && kind !== 'Proxy') return kind;
  return object instanceof Error ? 'Error' : 'Object';
}

/**
 * @param {object} actual
 * @param {object} expected
 */
function shareClass(actual, expected) {
  const inheritsConstructor = actual.constructor !== undefined && !Object.hasOwn(actual, 'constructor');
  return inheritsConstructor
    ? actual.constructor === expected.constructor
    : Object.getPrototypeOf(actual) === Object.getPrototypeOf(expected);
}

/** @param {ArrayBufferLike | ArrayBufferView} data */
const bytesOf = (data) =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

/** @param {ArrayBufferLike | ArrayBufferView} actual @param {ArrayBufferLike | ArrayBufferView} expected */
const haveSameBytes = (actual, expected) => compare(bytesOf(actual), bytesOf(expected)) === 0;

/**
 * @param {object} collection
 * @returns {unknown[][]} Each is `[value]` or `[key, value]`.
 */
function membersOf(collection) {
  const [entries, arePairs] = previewEntries(collection);
  const size = arePairs ? 2 : 1;
  return Array.from({ length: entries.length / size }, (_, index) => entries.slice(index * size, (index + 1) * size));
}

class Comparison {
  /** @type {object[]} */
  actualPath = [];
  /** @type {object[]} */
  expectedPath = [];

  /**
   * @param {Mode} mode
   * @param {boolean} ignoresPrototypes
   */
  constructor(mode, ignoresPrototypes) {
    this.isLoose = mode === 'loose';
    this.isPartial = mode === 'partial';
    this.checksPrototypes = mode === 'strict' && !ignoresPrototypes;
  }

  /**
   * @param {any} actual
   * @param {any} expected
   * @returns {boolean}
   */
  values(actual, expected) {
    if (Object.is(actual, expected)) return true;
    if (!isStructure(actual) || !isStructure(expected)) {
      return this.isLoose && !isStructure(actual) && !isStructure(expected) && actual == expected;
    }
    const kind = comparedKind(actual);
    if (kind !== comparedKind(expected) || apply(toString, actual, []) !== apply(toString, expected, [])) return false;
    if (this.checksPrototypes && !shareClass(actual, expected)) return false;

    // Once both sides have closed a cycle, nothing new can follow.
    if (this.actualPath.includes(actual) && this.expectedPath.includes(expected)) return true;
    this.actualPath.push(actual);
    this.expectedPath.push(expected);
    const isEqual = this.contents(kind, actual, expected) && this.properties(kind, actual, expected);
    this.actualPath.pop();
    this.expectedPath.pop();
    return isEqual;
  }

  /**
   * Compares what objects of one kind hold besides their enumerable properties.
   * @param {string} kind
   * @param {any} actual
   * @param {any} expected
   */
  contents(kind, actual, expected) {
    const innerValue = INNER_VALUE[kind];
    if (innerValue) return Object.is(innerValue(actual), innerValue(expected));
    switch (kind) {
      case 'Array':
        if (!this.isPartial) return actual.length === expected.length;
        return actual.length >= expected.length && this.lists(withoutHoles(actual), withoutHoles(expected));
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return haveSameBytes(actual, expected) || this.lists(bytesOf(actual), bytesOf(expected));
      case 'Map':
      case 'Set':
        return this.collections(membersOf(actual), membersOf(expected));
      case 'Error':
        return this.errors(actual, expected);
      case 'Promise':
      case 'WeakMap':
      case 'WeakSet':
        return false;
      default:
        if (ArrayBuffer.isView(actual)) {
          return haveSameBytes(actual, expected) || this.lists(/** @type {Uint8Array} */ (actual), expected);
        }
        if (['KeyObject', 'CryptoKey'].includes(actual[Symbol.toStringTag])) {
          const { serializable } = require('#web/webidl.js');
          return new Comparison('strict', true).values(serializable.get(actual), serializable.get(expected));
        }
        return actual[Symbol.toStringTag] !== 'URL' || actual.href === expected.href;
    }
  }

  /**
   * In a partial comparison the expected items must occur in order, with any others between them.
   * @param {ArrayLike<unknown>} actual
   * @param {ArrayLike<unknown>} expected
   */
  lists(actual, expected) {
    if (!this.isPartial && actual.length !== expected.length) return false;
    let matched = 0;
    for (let index = 0; index < actual.length && matched < expected.length; index++) {
      if (this.values(actual[index], expected[matched])) matched++;
      else if (!this.isPartial) return false;
    }
    return matched === expected.length;
  }

  /**
   * Pairs each expected member with an actual one of its own.
   * @param {unknown[][]} actual
   * @param {unknown[][]} expected
   */
  collections(actual, expected) {
    if (this.isPartial ? actual.length < expected.length : actual.length !== expected.length) return false;
    const unpaired = new Map(actual.map((member) => [member[0], member]));
    /**
     * @param {unknown[]} member
     * @param {unknown[] | undefined} candidate
     */
    const pair = (member, candidate) =>
      candidate !== undefined &&
      member.every((part, index) => this.values(candidate[index], part)) &&
      unpaired.delete(candidate[0]);
    // Identical keys pair up at once, which spares large collections the search.
    const rest = expected.filter((member) => !pair(member, unpaired.get(member[0])));
    return rest.every(
      (member) => (this.isLoose || !isPrimitive(member[0])) && unpaired.values().some((each) => pair(member, each)),
    );
  }

  /**
   * @param {Record<string, unknown>} actual
   * @param {Record<string, unknown>} expected
   */
  errors(actual, expected) {
    /** @param {string} key */
    const isWaived = (key) =>
      this.isPartial && (expected[key] === undefined || (key === 'message' && expected[key] === ''));
    if (
      !['message', 'name', 'cause', 'errors'].every((key) => isWaived(key) || this.values(actual[key], expected[key]))
    )
      return false;
    const expectsCause = Object.hasOwn(expected, 'cause');
    return Object.hasOwn(actual, 'cause') === expectsCause || (this.isPartial && !expectsCause);
  }

  /**
   * @param {string} kind
   * @param {any} object
   * @returns {(string | symbol)[]}
   */
  keys(kind, object) {
    // Left out are the elements that `contents` has compared already.
    let names = kind !== 'Array' && kind.endsWith('Array') ? typedArrayKeys(object) : Object.keys(object);
    if (kind === 'Array' && this.isPartial) names = names.slice(names.findLastIndex(isIndex) + 1);
    if (this.isLoose) return names;
    return [
      ...names,
      ...Object.getOwnPropertySymbols(object).filter((symbol) => apply(propertyIsEnumerable, object, [symbol])),
    ];
  }

  /**
   * @param {string} kind
   * @param {any} actual
   * @param {any} expected
   */
  properties(kind, actual, expected) {
    const keys = this.keys(kind, expected);
    if (!this.isPartial && keys.length !== this.keys(kind, actual).length) return false;
    for (const key of keys) {
      const isPresent = this.isPartial ? Object.hasOwn(actual, key) : apply(propertyIsEnumerable, actual, [key]);
      if (!isPresent || !this.values(actual[key], expected[key])) return false;
    }
    return true;
  }
}

/**
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {Mode} mode
 */
function isDeepEqual(actual, expected, mode, ignoresPrototypes = false) {
  return new Comparison(mode, ignoresPrototypes).values(actual, expected);
}

module.exports = { isDeepEqual };
