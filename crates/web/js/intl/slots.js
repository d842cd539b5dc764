'use strict';
// The internal slots of `Intl`'s objects. They are private fields, which all realms share.

/** Lets a subclass add its private fields to an object that exists already. */
class Existing {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class Slots extends Existing {
  #className;
  #slots;

  /**
   * @param {object} object
   * @param {string} className
   * @param {unknown} slots
   */
  constructor(object, className, slots) {
    super(object);
    this.#className = className;
    this.#slots = slots;
  }

  /**
   * Undefined unless `value` is of that class.
   * @param {any} value
   * @param {string} className
   * @returns {any}
   */
  static find(value, className) {
    return Slots.has(value) && value.#className === className ? value.#slots : undefined;
  }

  /** @param {any} value */
  static has(value) {
    return typeof value === 'object' && value !== null && #slots in value;
  }
}

/**
 * @template {object} T
 * @param {T} object
 * @param {string} className
 * @param {unknown} slots
 */
function withSlots(object, className, slots) {
  return /** @type {T} */ (new Slots(object, className, slots));
}

/**
 * How V8 shows a value in an error.
 * @param {any} value
 */
function describe(value) {
  if (typeof value !== 'object' || value === null) return String(value);
  const name = value.toString === Object.prototype.toString && value.constructor?.name;
  return name ? `#<${name}>` : Object.prototype.toString.call(value);
}

/**
 * The slots of a method's receiver.
 * @param {unknown} receiver
 * @param {string} className
 * @param {string} method As errors name it, such as 'Intl.ListFormat.prototype.format'.
 */
function slotsOf(receiver, className, method) {
  const slots = Slots.find(receiver, className);
  if (slots === undefined)
    throw new TypeError(`Method ${method} called on incompatible receiver ${describe(receiver)}`);
  return slots;
}

module.exports = { describe, findSlots: Slots.find, hasSlots: Slots.has, slotsOf, withSlots };
