'use strict';
// Makes the classes of `Intl`, with the shapes that V8 gives them.

const { supportedLocales } = require('./locales.js');
const { describe, findSlots, withSlots } = require('./slots.js');

/** Where `Intl.NumberFormat.call(object)` leaves the real formatter, for programs written before classes. */
const FALLBACK = Symbol('IntlLegacyConstructedSymbol');

/**
 * Copies methods and accessors as properties that are not enumerable.
 * @template {object} T
 * @param {T} target
 * @param {string | undefined} tag For `Symbol.toStringTag`.
 * @param {object} members
 */
function defineMembers(target, tag, members) {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(target, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable: false });
  }
  if (tag) Object.defineProperty(target, Symbol.toStringTag, { value: tag, configurable: true });
  return target;
}

/**
 * @param {object} definition
 * @param {string} definition.name Such as 'NumberFormat'.
 * @param {number} [definition.length]
 * @param {'makes' | 'chains'} [definition.withoutNew] A plain call makes an object too. One that chains also attaches
 *   it to a receiver that inherits from the class, where `unwrap` finds it.
 * @param {(locales: any, options: any, method: string) => object} definition.initialize Gives a new object's slots.
 *   `method` names the constructor in errors.
 * @param {object} definition.members Those of the prototype. They get the slots with `slotsOf`.
 * @returns {Function}
 */
function defineClass({ name, length = 0, withoutNew, initialize, members }) {
  const method = `Intl.${name}`;
  /**
   * @this {any}
   * @param {unknown} locales
   * @param {unknown} options
   */
  function constructor(locales, options) {
    if (new.target) return withSlots(this, name, initialize(locales, options, method));
    if (!withoutNew) throw new TypeError(`Constructor ${method} requires 'new'`);
    const made = withSlots(Object.create(constructor.prototype), name, initialize(locales, options, method));
    if (withoutNew !== 'chains' || !inherits(this, constructor)) return made;
    return Object.defineProperty(this, FALLBACK, { value: made });
  }
  Object.defineProperties(constructor, {
    length: { value: length },
    name: { value: name },
    prototype: { writable: false },
  });
  defineMembers(constructor.prototype, method, members);
  if (name === 'Locale') return constructor;
  return defineMembers(constructor, undefined, {
    /** @param {unknown} locales */
    supportedLocalesOf(locales) {
      return supportedLocales(name, locales, arguments[1]);
    },
  });
}

/**
 * @param {unknown} value
 * @param {Function} constructor
 */
function inherits(value, constructor) {
  return Function.prototype[Symbol.hasInstance].call(constructor, value);
}

/**
 * As `slotsOf`, for `format` and `resolvedOptions` of a class that chains.
 * @param {any} receiver
 * @param {Function} constructor
 * @param {string} className
 * @param {string} method
 */
function unwrap(receiver, constructor, className, method) {
  const slots = findSlots(receiver, className);
  if (slots) return slots;
  const attached = inherits(receiver, constructor) && findSlots(receiver[FALLBACK], className);
  if (attached) return attached;
  const culprit = Object(receiver) === receiver ? `Unwrap${className}` : method;
  const shown = culprit === method || className !== 'NumberFormat' ? describe(receiver) : 'undefined';
  throw new TypeError(`Method ${culprit} called on incompatible receiver ${shown}`);
}

module.exports = { defineClass, defineMembers, unwrap };
