'use strict';
// What to call an object: its class, its `Symbol.toStringTag`, or for want of both, what the engine knows it to be.

/** The constructors whose prototypes hold nothing that a program put there. */
const LANGUAGE_CLASSES = new Set(
  `Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise Iterator Map Set WeakMap WeakSet
  WeakRef FinalizationRegistry ArrayBuffer SharedArrayBuffer DataView Error AggregateError EvalError RangeError
  ReferenceError SyntaxError TypeError URIError Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array
  Uint32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/),
);

/** @param {object} prototype */
const ownConstructor = (prototype) => Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;

/** @param {object} prototype */
function isLanguagePrototype(prototype) {
  const constructor = ownConstructor(prototype);
  return typeof constructor === 'function' && LANGUAGE_CLASSES.has(constructor.name);
}

/**
 * The nearest object, itself or a prototype, whose named `constructor` it is an instance of.
 * @param {object} object
 * @returns {object | null}
 */
function findClassPrototype(object) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const constructor = ownConstructor(owner);
    try {
      if (typeof constructor === 'function' && constructor.name !== '' && object instanceof constructor) return owner;
    } catch {
      // An arrow function or a method has no instances.
    }
  }
  return null;
}

/**
 * @param {object} object
 * @param {boolean} showHidden
 */
function tagOf(object, showHidden) {
  try {
    const tag = Reflect.get(object, Symbol.toStringTag);
    if (typeof tag !== 'string') return '';
    const own = Object.getOwnPropertyDescriptor(object, Symbol.toStringTag);
    const isListedAsProperty = own !== undefined && (showHidden || own.enumerable);
    return isListedAsProperty ? '' : tag;
  } catch {
    return '';
  }
}

class Name {
  /**
   * @param {string | null} className Null for an object with no prototype.
   * @param {string} tag
   */
  constructor(className, tag) {
    this.className = className;
    this.tag = tag;
  }

  /**
   * Such as `Registry(2) [Map]` or `[Map(2): null prototype]`.
   * @param {string} kind
   * @param {number} [size]
   */
  label(kind, size) {
    const sized = size === undefined ? '' : `(${size})`;
    // A tag that adds a namespace to the class, such as `Intl.Locale`, says both.
    if (this.className !== null && /^.+\.([^.]*)$/s.exec(this.tag)?.[1] === this.className) return this.tag + sized;
    const main = this.className === null ? `[${kind}${sized}: null prototype]` : this.className + sized;
    return main + this.tagSuffix(this.className ?? kind);
  }

  /** @param {string | null} alreadySaid */
  tagSuffix(alreadySaid = this.className) {
    return this.tag === '' || this.tag === alreadySaid ? '' : ` [${this.tag}]`;
  }

  /**
   * Whether it is an ordinary instance of the language's own class.
   * @param {string} kind
   */
  isJust(kind) {
    return this.className === kind && this.tag === '';
  }
}

module.exports = { Name, findClassPrototype, isLanguagePrototype, ownConstructor, tagOf };
