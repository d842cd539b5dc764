'use strict';
// https://drafts.fxtf.org/geometry/#DOMRect

const { defineInterface, serializable } = require('#web/webidl.js');
const { defineList } = require('../base/indexed.js');

const SIDES = /** @type {const} */ (['x', 'y', 'width', 'height']);
const EDGES = /** @type {const} */ (['top', 'right', 'bottom', 'left']);

/** @type {(rect: DOMRectReadOnly) => number[]} */
let numbersOf;

class DOMRectReadOnly {
  #numbers;

  static {
    numbersOf = (rect) => rect.#numbers;
  }

  constructor(x = 0, y = 0, width = 0, height = 0) {
    this.#numbers = [+x, +y, +width, +height];
    serializable.set(this, { file: '#browser/style/rects.js', state: [this instanceof DOMRect, this.#numbers] });
  }

  /** @param {Record<string, number>} [other] */
  static fromRect(other = undefined) {
    return new this(...SIDES.map((side) => other?.[side]));
  }

  get top() {
    return this.#numbers[1] + Math.min(this.#numbers[3], 0);
  }

  get right() {
    return this.#numbers[0] + Math.max(this.#numbers[2], 0);
  }

  get bottom() {
    return this.#numbers[1] + Math.max(this.#numbers[3], 0);
  }

  get left() {
    return this.#numbers[0] + Math.min(this.#numbers[2], 0);
  }

  toJSON() {
    return Object.fromEntries([...SIDES, ...EDGES].map((name) => [name, Reflect.get(this, name)]));
  }
}

class DOMRect extends DOMRectReadOnly {}

for (const [index, side] of SIDES.entries()) {
  /** @this {DOMRectReadOnly} */
  function get() {
    return numbersOf(this)[index];
  }
  /** @this {DOMRectReadOnly} @param {number} value */
  function set(value) {
    numbersOf(this)[index] = +value;
  }
  Object.defineProperty(DOMRectReadOnly.prototype, side, { get, configurable: true });
  Object.defineProperty(DOMRect.prototype, side, { get, set, configurable: true });
}
for (const Class of [DOMRectReadOnly, DOMRect]) defineInterface(Class, { shown: [...SIDES, ...EDGES] });

const DOMRectList = defineList('DOMRectList');

/** @param {[isWritable: boolean, numbers: number[]]} state */
const deserialize = ([isWritable, numbers]) => new (isWritable ? DOMRect : DOMRectReadOnly)(...numbers);

module.exports = { DOMRect, DOMRectList, DOMRectReadOnly, deserialize };
