'use strict';
// https://drafts.fxtf.org/geometry/#DOMMatrix

const host = require('#web/host.js');
const { defineInterface, internal, isObject, serializable, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { ALIASES, NAMES, toMatrix } = require('./matrix-init.js');
const math = require('./matrix-math.js');
const { parseTransform } = require('./values.native');

/** @import { Matrix } from './matrix-init.js' */

const { IDENTITY, PLACES_2D, from2d, multiply, radians, rotation, scaling, translation } = math;
const PROPERTIES = [...ALIASES, ...NAMES, 'is2D', 'isIdentity'];

/** @param {number[]} numbers @param {string} member @returns {Matrix} */
function fromNumbers(numbers, member) {
  if (numbers.length === 6) return { elements: from2d(numbers), is2D: true };
  if (numbers.length === 16) return { elements: numbers, is2D: false };
  throw typeError(member, 'The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix.');
}

/** @param {string} text @param {string} member @returns {Matrix} */
function fromText(text, member) {
  if (!host.hasDocument) throw typeError(member, "DOMMatrix can't be constructed with strings on workers.");
  const parsed = parseTransform(text || 'none');
  if (!parsed) throw domError('SyntaxError', member, `Failed to parse '${text}'.`);
  const [elements, is2D, isAbsolute] = parsed;
  if (!isAbsolute) throw domError('SyntaxError', member, 'Values must be resolvable at parse time');
  return { elements, is2D };
}

/** @param {number[]} origin @param {number[]} elements @returns {number[][]} */
const about = ([x, y, z], elements) => [translation(x, y, z), elements, translation(-x, -y, -z)];
/** @param {number} degrees */
const tangent = (degrees) => Math.tan(radians(degrees));

/**
 * Each gives whether it keeps a matrix 2D, and what it multiplies it by. A missing argument is undefined.
 * @type {Record<string, (...given: any[]) => [is2D: boolean, ...factors: number[][]]>}
 */
const OPERATIONS = {
  translate: (x = 0, y = 0, z = 0) => [z === 0, translation(x, y, z)],
  scale: (x = 1, y = x, z = 1, left = 0, top = 0, front = 0) => [
    z === 1 && front === 0,
    ...about([left, top, front], scaling(x, y, z)),
  ],
  scale3d: (factor = 1, ...origin) => OPERATIONS.scale(factor, factor, factor, ...origin),
  rotate(x = 0, y, z) {
    if (y === undefined && z === undefined) [x, z] = [0, x];
    return [!x && !y, rotation([0, 0, 1], z ?? 0), rotation([0, 1, 0], y ?? 0), rotation([1, 0, 0], x)];
  },
  rotateFromVector: (x = 0, y = 0) => OPERATIONS.rotate(x || y ? Math.atan2(y, x) * (180 / Math.PI) : 0),
  rotateAxisAngle: (x = 0, y = 0, z = 0, degrees = 0) => [x === 0 && y === 0, rotation([x, y, z], degrees)],
  skewX: (degrees = 0) => [true, from2d([1, 0, tangent(degrees), 1, 0, 0])],
  skewY: (degrees = 0) => [true, from2d([1, tangent(degrees), 0, 1, 0, 0])],
};

/** @param {Matrix} matrix @param {string} name @param {any[]} given @returns {Matrix} */
function operate({ elements, is2D }, name, given) {
  const [stays2D, ...factors] = OPERATIONS[name](...given.map((value) => (value === undefined ? value : +value)));
  return { elements: factors.reduce(multiply, elements), is2D: is2D && stays2D };
}

/** @param {Matrix} outer @param {Matrix} inner @returns {Matrix} */
const product = (outer, inner) => ({
  elements: multiply(outer.elements, inner.elements),
  is2D: outer.is2D && inner.is2D,
});

/** @param {Matrix} matrix @returns {Matrix} */
function inverse({ elements, is2D }) {
  const inverted = math.invert(elements);
  if (!inverted) return { elements: IDENTITY.map(() => NaN), is2D: false };
  return { elements: is2D ? from2d(math.to2d(inverted)) : inverted, is2D };
}

/** @type {(matrix: DOMMatrixReadOnly) => Matrix} */
let stateOf;

class DOMMatrixReadOnly {
  /** @type {Matrix & { name: string }} */
  #state;

  static {
    stateOf = (matrix) => matrix.#state;
  }

  /** @param {any} [init] Or the internal key, to take `matrix`. @param {Matrix} [matrix] */
  constructor(init = undefined, matrix = undefined) {
    const name = this instanceof DOMMatrix ? 'DOMMatrix' : 'DOMMatrixReadOnly';
    if (init === undefined) matrix = { elements: IDENTITY, is2D: true };
    else if (isObject(init) && Symbol.iterator in init)
      matrix = fromNumbers(Array.from(/** @type {Iterable<unknown>} */ (init), Number), name);
    else if (init !== internal || !matrix) matrix = fromText(`${init}`, name);
    this.#state = { ...matrix, name };
    serializable.set(this, { file: '#browser/style/matrix.js', state: this.#state });
  }

  get is2D() {
    return this.#state.is2D;
  }

  get isIdentity() {
    return this.#state.elements.every((value, place) => value === IDENTITY[place]);
  }

  scaleNonUniform(x = 1, y = 1) {
    return toObject(operate(this.#state, 'scale', [x, y]));
  }

  flipX() {
    return toObject(operate(this.#state, 'scale', [-1, 1]));
  }

  flipY() {
    return toObject(operate(this.#state, 'scale', [1, -1]));
  }

  /** @param {unknown} [other] */
  multiply(other = undefined) {
    return toObject(product(this.#state, toMatrix(other, 'DOMMatrixReadOnly.multiply')));
  }

  inverse() {
    return toObject(inverse(this.#state));
  }

  /** @param {unknown} [point] @returns {object} */
  transformPoint(point = undefined) {
    const { DOMPoint, toCoordinates } = require('./points.js');
    const coordinates = toCoordinates(point, 'DOMMatrixReadOnly.transformPoint');
    return new DOMPoint(...math.transform(this.#state.elements, coordinates));
  }

  toFloat32Array() {
    return new Float32Array(this.#state.elements);
  }

  toFloat64Array() {
    return new Float64Array(this.#state.elements);
  }

  toJSON() {
    return Object.fromEntries(PROPERTIES.map((name) => [name, Reflect.get(this, name)]));
  }

  toString() {
    const { elements, is2D } = this.#state;
    if (elements.every(Number.isFinite))
      return is2D ? `matrix(${math.to2d(elements).join(', ')})` : `matrix3d(${elements.join(', ')})`;
    const problem = 'DOMMatrix cannot be serialized with NaN or Infinity values.';
    throw domError('InvalidStateError', 'DOMMatrixReadOnly.toString', problem);
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  /** @param {unknown} [other] */
  multiplySelf(other = undefined) {
    return become(this, product(stateOf(this), toMatrix(other, 'DOMMatrix.multiplySelf')));
  }

  /** @param {unknown} [other] */
  preMultiplySelf(other = undefined) {
    return become(this, product(toMatrix(other, 'DOMMatrix.preMultiplySelf'), stateOf(this)));
  }

  invertSelf() {
    return become(this, inverse(stateOf(this)));
  }

  /** @param {string} text */
  setMatrixValue(text) {
    return become(this, fromText(`${text}`, 'DOMMatrix.setMatrixValue'));
  }
}

/** @param {Matrix} matrix @returns {DOMMatrix} */
const toObject = (matrix) => new DOMMatrix(internal, matrix);

/** @param {DOMMatrixReadOnly} object @param {Matrix} matrix */
function become(object, matrix) {
  Object.assign(stateOf(object), matrix);
  return object;
}

for (const name in OPERATIONS) {
  Object.assign(DOMMatrixReadOnly.prototype, {
    /** @this {DOMMatrixReadOnly} @param {unknown[]} given */
    [name](...given) {
      return toObject(operate(stateOf(this), name, given));
    },
  });
  Object.assign(DOMMatrix.prototype, {
    /** @this {DOMMatrix} @param {unknown[]} given */
    [`${name}Self`](...given) {
      return become(this, operate(stateOf(this), name, given));
    },
  });
}

for (const [index, name] of [...NAMES, ...ALIASES].entries()) {
  const place = PLACES_2D[index - NAMES.length] ?? index;
  /** @this {DOMMatrixReadOnly} */
  function get() {
    return stateOf(this).elements[place];
  }
  /** @this {DOMMatrixReadOnly} @param {number} value */
  function set(value) {
    const elements = stateOf(this).elements.with(place, +value);
    become(this, { elements, is2D: stateOf(this).is2D && math.isFlat(elements) });
  }
  Object.defineProperty(DOMMatrixReadOnly.prototype, name, { get, configurable: true });
  Object.defineProperty(DOMMatrix.prototype, name, { get, set, configurable: true });
}

for (const Class of [DOMMatrixReadOnly, DOMMatrix]) {
  /** @param {string} method @param {(given: any, member: string) => Matrix} read */
  const define = (method, read) =>
    Reflect.set(Class, method, (given = undefined) => new Class(internal, read(given, `${Class.name}.${method}`)));
  define('fromMatrix', toMatrix);
  for (const method of ['fromFloat32Array', 'fromFloat64Array'])
    define(method, (array, member) => fromNumbers([...array], member));
  defineInterface(Class, { shown: PROPERTIES });
}

/** @param {Matrix & { name: string }} state */
const deserialize = (state) => new (state.name === 'DOMMatrix' ? DOMMatrix : DOMMatrixReadOnly)(internal, state);

module.exports = { DOMMatrix, DOMMatrixReadOnly, WebKitCSSMatrix: DOMMatrix, deserialize };
