'use strict';
// The interfaces of SVG's elements: https://svgwg.org/svg2-draft/types.html

const { defineInterface, internal, requireArguments } = require('#web/webidl.js');
const { collapseWhitespace, domError, include } = require('../base/idl.js');
const svg = require('../style/svg.native');
const tree = require('../tree/tree.native');
const { idOf, wrapOrNull } = require('../tree/wrappers.js');
const { SVGElement } = require('./html-element.js');
const { SVG_INTERFACES } = require('./svg-table.js');

const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @param {'SVGMatrix' | 'SVGPoint' | 'SVGRect'} name @param {number[]} numbers @returns {object} */
const value = (name, numbers) => new (require('../style/svg-values.js')[name])(internal, numbers);

/** @param {object} element */
function laidOut(element) {
  require('../style/geometry.js').layOut(idOf(element));
  return idOf(element);
}

/** @type {Record<string, object>} */
const MEMBERS = {
  Graphics: {
    getBBox() {
      return value('SVGRect', svg.boundingBox(laidOut(this)));
    },
    getCTM() {
      return value('SVGMatrix', svg.matrices(laidOut(this))?.[0] ?? IDENTITY);
    },
    getScreenCTM() {
      return value('SVGMatrix', svg.matrices(laidOut(this))?.[1] ?? IDENTITY);
    },
  },
  Geometry: {
    getTotalLength() {
      return Math.fround(svg.outline(laidOut(this), 0)[0]);
    },
    /** @param {number} distance */
    getPointAtLength(distance) {
      const member = 'SVGGeometryElement.getPointAtLength';
      requireArguments(arguments.length, 1, member);
      if (tree.kindOf(idOf(this)) === '#svg-path' && !tree.getAttribute(idOf(this), 'd'))
        throw domError('InvalidStateError', member, "The element's path is empty.");
      return value('SVGPoint', svg.outline(laidOut(this), +distance)[1]);
    },
  },
  TextContent: {
    getComputedTextLength() {
      return Math.fround(svg.textLength(laidOut(this)));
    },
    getNumberOfChars() {
      return svg.textLength(laidOut(this)) && collapseWhitespace(tree.text(idOf(this))).length;
    },
  },
  SVG: {
    createSVGMatrix: () => value('SVGMatrix', IDENTITY),
    createSVGPoint: () => value('SVGPoint', [0, 0]),
    createSVGRect: () => value('SVGRect', [0, 0, 0, 0]),
    createSVGTransform: () => require('./svg-transforms.js').fromMatrix({}, 'SVGSVGElement.createSVGTransform'),
    createSVGTransformFromMatrix: (matrix = undefined) =>
      require('./svg-transforms.js').fromMatrix(matrix, 'SVGSVGElement.createSVGTransformFromMatrix'),
    /** @param {string} id */
    getElementById(id) {
      return wrapOrNull(tree.elementById(idOf(this), `${id}`));
    },
  },
};

/** @param {string} description */
function reflected(description) {
  const [name, kind = 'length'] = description.split(':');
  return {
    /** @returns {object} */
    get [name]() {
      return require('./svg-attributes.js').attributeObject(this, name, kind);
    },
  };
}

/** @type {Record<string, typeof SVGElement>} */
const interfaces = {};
for (const [middle, [parent, attributes]] of Object.entries(SVG_INTERFACES)) {
  const name = `SVG${middle}Element`;
  const Class = class extends (interfaces[`SVG${parent}Element`] ?? SVGElement) {};
  include(Class, MEMBERS[middle] ?? {}, ...(attributes?.split(' ').map(reflected) ?? []));
  defineInterface((interfaces[name] = Object.defineProperty(Class, 'name', { value: name })));
}

module.exports = interfaces;
