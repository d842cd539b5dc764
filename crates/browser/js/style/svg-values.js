'use strict';
// The points, rectangles and matrices of SVG 1.1, which Chromium keeps apart from `DOMPoint` and its kin.

const { defineInterface, internal, requireInternal, typeError } = require('#web/webidl.js');
const { domError, illegalInvocation, include } = require('../base/idl.js');
const { from2d, invert, multiply2d, radians, rotation, to2d } = require('./matrix-math.js');

/**
 * Where a value lives: in the object itself, or in an attribute.
 * @typedef {{ read: () => number[], write: (numbers: number[]) => void }} Store
 */

/** @type {WeakMap<object, Store>} */
const stores = new WeakMap();
/** @param {object} value */
const numbersOf = (value) => (stores.get(value) ?? illegalInvocation()).read();

/** @param {string} name @param {string[]} fields @param {(value: number) => number} round @param {object} [methods] */
function defineValue(name, fields, round, methods = {}) {
  const Class = class {
    /** @param {symbol} key @param {number[] | Store} source */
    constructor(key, source) {
      requireInternal(key, name);
      let own = /** @type {number[]} */ (source);
      stores.set(this, Array.isArray(source) ? { read: () => own, write: (numbers) => void (own = numbers) } : source);
    }
  };
  const accessors = fields.map((field, index) => ({
    get [field]() {
      return round(numbersOf(this)[index]);
    },
    /** @param {number} value */
    set [field](value) {
      stores.get(this)?.write(numbersOf(this).with(index, round(+value)));
    },
  }));
  include(Class, ...accessors, methods);
  defineInterface(Object.defineProperty(Class, 'name', { value: name }), { shown: fields });
  return Class;
}

/** @param {unknown} value @param {string} member @returns {number[]} */
function matrixArgument(value, member) {
  if (value instanceof SVGMatrix) return numbersOf(value);
  throw typeError(member, "parameter 1 is not of type 'SVGMatrix'.");
}

/** @type {Record<string, (...given: any[]) => number[]>} What each method multiplies a matrix by. */
const FACTORS = {
  multiply: (other) => matrixArgument(other, 'SVGMatrix.multiply'),
  translate: (x, y) => [1, 0, 0, 1, Math.fround(x), Math.fround(y)],
  scale: (factor) => FACTORS.scaleNonUniform(factor, factor),
  scaleNonUniform: (x, y) => [Math.fround(x), 0, 0, Math.fround(y), 0, 0],
  rotate: (degrees) => to2d(rotation([0, 0, 1], +degrees)),
  flipX: () => [-1, 0, 0, 1, 0, 0],
  flipY: () => [1, 0, 0, -1, 0, 0],
  skewX: (degrees) => [1, 0, Math.tan(radians(degrees)), 1, 0, 0],
  skewY: (degrees) => [1, Math.tan(radians(degrees)), 0, 1, 0, 0],
};

/** @type {ReturnType<typeof defineValue>} */
const SVGMatrix = defineValue('SVGMatrix', [...'abcdef'], Number, {
  ...Object.fromEntries(
    Object.entries(FACTORS).map(([name, factor]) => [
      name,
      /** @this {object} @param {unknown[]} given */
      function (...given) {
        return new SVGMatrix(internal, multiply2d(numbersOf(this), factor(...given)));
      },
    ]),
  ),
  inverse() {
    const inverse = invert(from2d(numbersOf(this)));
    if (!inverse) throw domError('InvalidStateError', 'SVGMatrix.inverse', 'The matrix is not invertible.');
    return new SVGMatrix(internal, to2d(inverse));
  },
});

/** @type {ReturnType<typeof defineValue>} */
const SVGPoint = defineValue('SVGPoint', ['x', 'y'], Math.fround, {
  /** @param {unknown} matrix */
  matrixTransform(matrix) {
    const outer = matrixArgument(matrix, 'SVGPoint.matrixTransform');
    return new SVGPoint(internal, multiply2d(outer, [0, 0, 0, 0, ...numbersOf(this)]).slice(4));
  },
});

const SVGRect = defineValue('SVGRect', ['x', 'y', 'width', 'height'], Math.fround);

module.exports = { FACTORS, SVGMatrix, SVGPoint, SVGRect, matrixArgument };
