'use strict';
// The `transform` attribute as a list of objects: https://svgwg.org/svg2-draft/coords.html#InterfaceSVGTransformList

const { defineInterface, internal, requireInternal, typeError } = require('#web/webidl.js');
const { domError, illegalInvocation } = require('../base/idl.js');
const { indexedTraps, makeIterable } = require('../base/indexed.js');
const { toMatrix2d } = require('../style/matrix-init.js');
const { multiply2d } = require('../style/matrix-math.js');
const { FACTORS, SVGMatrix } = require('../style/svg-values.js');
const { parseTransforms } = require('../style/svg.native');
const { setAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');

const FUNCTIONS = ['unknown', 'matrix', 'translate', 'scale', 'rotate', 'skewX', 'skewY'];

/** @typedef {{ name: string, numbers: number[], onChange?: () => void }} Transform */

/** @param {Transform} transform */
function matrixOf({ name, numbers }) {
  if (name === 'matrix') return numbers;
  if (name !== 'rotate') return FACTORS[name === 'scale' ? 'scaleNonUniform' : name](...numbers);
  const [angle, x = 0, y = 0] = numbers;
  return [FACTORS.translate(x, y), FACTORS.rotate(angle), FACTORS.translate(-x, -y)].reduce(multiply2d);
}

/** @type {(transform: SVGTransform) => Transform} */
let stateOf;

class SVGTransform {
  #state;
  #matrix = new SVGMatrix(internal, {
    read: () => matrixOf(this.#state),
    write: (numbers) => this.#set('matrix', numbers),
  });

  static {
    stateOf = (transform) => transform.#state;
  }

  /** @param {symbol} key @param {Transform} state */
  constructor(key, state) {
    requireInternal(key, 'SVGTransform');
    this.#state = state;
  }

  /** @param {string} name @param {number[]} numbers */
  #set(name, numbers) {
    Object.assign(this.#state, { name, numbers: numbers.map(Number) }).onChange?.();
  }

  get type() {
    return FUNCTIONS.indexOf(this.#state.name);
  }

  get matrix() {
    return this.#matrix;
  }

  get angle() {
    return this.type > FUNCTIONS.indexOf('scale') ? Math.fround(this.#state.numbers[0]) : 0;
  }

  /** @param {unknown} [matrix] */
  setMatrix(matrix = undefined) {
    this.#set('matrix', toMatrix2d(matrix, 'SVGTransform.setMatrix'));
  }

  /** @param {number} x @param {number} y */
  setTranslate(x, y) {
    this.#set('translate', [x, y]);
  }

  /** @param {number} x @param {number} y */
  setScale(x, y) {
    this.#set('scale', [x, y]);
  }

  /** @param {number} angle @param {number} x @param {number} y */
  setRotate(angle, x, y) {
    this.#set('rotate', x || y ? [angle, x, y] : [angle]);
  }

  /** @param {number} angle */
  setSkewX(angle) {
    this.#set('skewX', [angle]);
  }

  /** @param {number} angle */
  setSkewY(angle) {
    this.#set('skewY', [angle]);
  }
}

/** @param {unknown} matrix @param {string} member */
const fromMatrix = (matrix, member) =>
  new SVGTransform(internal, { name: 'matrix', numbers: toMatrix2d(matrix, member) });

/** The items of a list, which follow its attribute and are written back to it. */
class Items {
  /** @type {SVGTransform[]} */
  #items = [];
  #text = '';
  #element;
  #attribute;

  /** @param {number} element @param {string} attribute */
  constructor(element, attribute) {
    this.#element = element;
    this.#attribute = attribute;
  }

  get all() {
    const text = tree.getAttribute(this.#element, this.#attribute) ?? '';
    if (text === this.#text) return this.#items;
    this.#text = text;
    return this.adopt(parseTransforms(text).map(([name, numbers]) => new SVGTransform(internal, { name, numbers })));
  }

  set all(items) {
    /** @param {Transform} transform */
    const write = ({ name, numbers }) => `${name}(${numbers.map((each) => +each.toPrecision(6)).join(' ')})`;
    this.#text = this.adopt(items).map(stateOf).map(write).join(' ');
    setAttribute(this.#element, this.#attribute, this.#text);
  }

  /** @param {SVGTransform[]} items */
  adopt(items) {
    for (const item of this.#items) stateOf(item).onChange = undefined;
    for (const item of items) stateOf(item).onChange = () => void (this.all = this.all.slice());
    return (this.#items = items);
  }

  /** @param {number} index @param {string} method */
  at(index, method) {
    const { length } = this.all;
    if (index < length) return this.all[index];
    const problem = `The index provided (${index}) is greater than ${index === length ? 'or equal to ' : ''}the maximum bound (${length}).`;
    throw domError('IndexSizeError', `SVGTransformList.${method}`, problem);
  }

  /** An item that is in a list already is copied. @param {unknown} item @param {number} index @param {number} removed @param {string} method */
  put(item, index, removed, method) {
    if (!(item instanceof SVGTransform))
      throw typeError(`SVGTransformList.${method}`, "parameter 1 is not of type 'SVGTransform'.");
    const own = stateOf(item).onChange ? new SVGTransform(internal, { ...stateOf(item) }) : item;
    this.all = this.all.toSpliced(index, removed, own);
    return own;
  }
}

/** @type {WeakMap<object, Items>} */
const lists = new WeakMap();
/** @param {object} list */
const itemsOf = (list) => lists.get(list) ?? illegalInvocation();

class SVGTransformList {
  /** @param {symbol} key @param {number} element @param {string} attribute */
  constructor(key, element, attribute) {
    requireInternal(key, 'SVGTransformList');
    const items = new Items(element, attribute);
    const list = new Proxy(this, indexedTraps({ length: () => items.all.length, item: (index) => items.all[index] }));
    lists.set(list, items);
    return list;
  }

  get length() {
    return itemsOf(this).all.length;
  }

  get numberOfItems() {
    return itemsOf(this).all.length;
  }

  clear() {
    itemsOf(this).all = [];
  }

  /** @param {unknown} item */
  initialize(item) {
    return itemsOf(this).put(item, 0, Infinity, 'initialize');
  }

  /** @param {number} index */
  getItem(index) {
    return itemsOf(this).at(index >>> 0, 'getItem');
  }

  /** @param {unknown} item @param {number} index */
  insertItemBefore(item, index) {
    return itemsOf(this).put(item, index >>> 0, 0, 'insertItemBefore');
  }

  /** @param {unknown} item @param {number} index */
  replaceItem(item, index) {
    itemsOf(this).at(index >>> 0, 'replaceItem');
    return itemsOf(this).put(item, index >>> 0, 1, 'replaceItem');
  }

  /** @param {number} index */
  removeItem(index) {
    const items = itemsOf(this);
    const item = items.at(index >>> 0, 'removeItem');
    items.all = items.all.toSpliced(index >>> 0, 1);
    return item;
  }

  /** @param {unknown} item */
  appendItem(item) {
    return itemsOf(this).put(item, Infinity, 0, 'appendItem');
  }

  /** @param {unknown} [matrix] */
  createSVGTransformFromMatrix(matrix = undefined) {
    return fromMatrix(matrix, 'SVGTransformList.createSVGTransformFromMatrix');
  }

  consolidate() {
    const matrices = itemsOf(this).all.map(stateOf).map(matrixOf);
    if (matrices.length === 0) return null;
    const whole = new SVGTransform(internal, { name: 'matrix', numbers: matrices.reduce(multiply2d) });
    // Chromium leaves the attribute as it is.
    return itemsOf(this).adopt([whole])[0];
  }
}

const constants = Object.fromEntries(FUNCTIONS.map((name, type) => [`SVG_TRANSFORM_${name.toUpperCase()}`, type]));
defineInterface(SVGTransform, { constants });
defineInterface(SVGTransformList);
makeIterable(SVGTransformList, false);

module.exports = { SVGTransform, SVGTransformList, fromMatrix };
