'use strict';
// Attributes of SVG as objects: https://svgwg.org/svg2-draft/types.html#DOMInterfacesForReflectingSVGAttributes
// SMIL does not run here, so each `animVal` is its `baseVal`.

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { defineRecord } = require('../base/idl.js');
const { SVGRect } = require('../style/svg-values.js');
const { setAttribute, setAttributeIn } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { oncePerNode } = require('../tree/wrappers.js');

const XLINK = 'http://www.w3.org/1999/xlink';
const UNITS = ['unknown', '', '%', 'em', 'ex', 'px', 'cm', 'mm', 'in', 'pt', 'pc'];
const UNIT_NAMES = 'UNKNOWN NUMBER PERCENTAGE EMS EXS PX CM MM IN PT PC'.split(' ');

class SVGAnimatedString {
  #element;
  #name;

  /** @param {symbol} key @param {number} element @param {string} name */
  constructor(key, element, name) {
    requireInternal(key, 'SVGAnimatedString');
    this.#element = element;
    this.#name = name;
  }

  /** The index of an `xlink:href` that stands in for a missing `href`, or -1. */
  get #legacy() {
    const isMissing = tree.findAttributeIn(this.#element, '', this.#name) < 0;
    return isMissing ? tree.findAttributeIn(this.#element, XLINK, this.#name) : -1;
  }

  get baseVal() {
    const index = this.#legacy;
    return index < 0 ? (tree.getAttribute(this.#element, this.#name) ?? '') : tree.attributeAt(this.#element, index)[3];
  }

  set baseVal(value) {
    if (this.#legacy < 0) setAttribute(this.#element, this.#name, `${value}`);
    else setAttributeIn(this.#element, XLINK, 'xlink', this.#name, `${value}`);
  }

  get animVal() {
    return this.baseVal;
  }
}

class SVGLength {
  #element;
  #name;

  /** @param {symbol} key @param {number} element @param {string} name */
  constructor(key, element, name) {
    requireInternal(key, 'SVGLength');
    this.#element = element;
    this.#name = name;
  }

  /** Whether it is a side of an `svg`, which is 100% by default. */
  get #isSide() {
    return tree.kindOf(this.#element) === '#svg' && (this.#name === 'width' || this.#name === 'height');
  }

  /** @returns {[number, string]} */
  get #parts() {
    const text = tree.getAttribute(this.#element, this.#name)?.trim() ?? '';
    const [, number, unit] = /^([+-]?\d*\.?\d+(?:e[+-]?\d+)?)([a-z]*|%)$/.exec(text) ?? [];
    if (number) return [+number, unit];
    return this.#isSide ? [100, '%'] : [0, ''];
  }

  get unitType() {
    return Math.max(UNITS.indexOf(this.#parts[1]), 0);
  }

  get value() {
    const [element, [number, unit]] = [this.#element, this.#parts];
    if (unit === '' || unit === 'px') return Math.fround(number);
    const isLaidOut = require('../style/geometry.js').layOut(element);
    const content = isLaidOut && this.#isSide && unit === '%' && require('../style/layout.native').edges(element)?.[2];
    if (content) return Math.fround((content[this.#name === 'width' ? 2 : 3] * number) / 100);
    return Math.fround(require('../style/svg.native').lengthOf(element, this.#name) ?? 0);
  }

  set value(value) {
    setAttribute(this.#element, this.#name, `${+Number(value).toPrecision(6)}`);
  }

  get valueInSpecifiedUnits() {
    return Math.fround(this.#parts[0]);
  }

  set valueInSpecifiedUnits(value) {
    setAttribute(this.#element, this.#name, `${+Number(value).toPrecision(6)}${this.#parts[1]}`);
  }

  get valueAsString() {
    return this.#parts.join('');
  }

  set valueAsString(text) {
    setAttribute(this.#element, this.#name, `${text}`);
  }
}

defineInterface(SVGAnimatedString);
defineInterface(SVGLength, {
  constants: Object.fromEntries(UNIT_NAMES.map((name, type) => [`SVG_LENGTHTYPE_${name}`, type])),
});
const [SVGAnimatedLength, SVGAnimatedRect, SVGAnimatedTransformList] = ['Length', 'Rect', 'TransformList'].map((name) =>
  defineRecord(`SVGAnimated${name}`, 'baseVal animVal'),
);

/** @param {number} element @param {string} name @returns {import('../style/svg-values.js').Store} */
const rectIn = (element, name) => ({
  read() {
    const numbers = (tree.getAttribute(element, name)?.match(/[^\s,]+/g) ?? []).map(Number);
    return numbers.length === 4 && numbers.every(Number.isFinite) ? numbers : [0, 0, 0, 0];
  },
  write: (numbers) => setAttribute(element, name, numbers.map((each) => +each.toPrecision(6)).join(' ')),
});

/** @param {typeof SVGAnimatedLength} Class @param {object} value */
const animated = (Class, value) => new Class(internal, [value, value]);

/** @type {Record<string, (element: number, name: string) => object>} */
const KINDS = {
  string: (element, name) => new SVGAnimatedString(internal, element, name),
  length: (element, name) => animated(SVGAnimatedLength, new SVGLength(internal, element, name)),
  rect: (element, name) => animated(SVGAnimatedRect, new SVGRect(internal, rectIn(element, name))),
  transforms: (element, name) =>
    animated(SVGAnimatedTransformList, new (require('./svg-transforms.js').SVGTransformList)(internal, element, name)),
};

const objectsOf = oncePerNode((element) => ({ element, byName: new Map() }));

/** @param {object} node @param {string} name @param {string} kind @returns {object} the same one each time */
function attributeObject(node, name, kind) {
  const { element, byName } = objectsOf(node);
  if (!byName.has(name)) byName.set(name, KINDS[kind](element, name));
  return byName.get(name);
}

module.exports = {
  SVGAnimatedLength,
  SVGAnimatedRect,
  SVGAnimatedString,
  SVGAnimatedTransformList,
  SVGLength,
  attributeObject,
};
