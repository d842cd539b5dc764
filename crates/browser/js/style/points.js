'use strict';
// https://drafts.fxtf.org/geometry/#DOMPoint and https://drafts.fxtf.org/geometry/#DOMQuad

const { defineInterface, serializable, toDictionary } = require('#web/webidl.js');
const { DOMRect } = require('./rects.js');

const FILE = '#browser/style/points.js';
const AXES = ['x', 'y', 'z', 'w'];
const CORNERS = ['p1', 'p2', 'p3', 'p4'];

/** @param {any} init A `DOMPointInit`. @param {string} member */
function toCoordinates(init, member) {
  const { x = 0, y = 0, z = 0, w = 1 } = toDictionary(init, member);
  return [+x, +y, +z, +w];
}

/** @type {(point: DOMPointReadOnly) => number[]} */
let coordinatesOf;

class DOMPointReadOnly {
  #coordinates;

  static {
    coordinatesOf = (point) => point.#coordinates;
  }

  constructor(x = 0, y = 0, z = 0, w = 1) {
    this.#coordinates = [+x, +y, +z, +w];
    serializable.set(this, { file: FILE, state: [interfaceName(this), this.#coordinates] });
  }

  /** @param {unknown} [other] */
  static fromPoint(other = undefined) {
    return new DOMPointReadOnly(...toCoordinates(other, 'DOMPointReadOnly.fromPoint'));
  }

  /** @param {unknown} [matrix] @returns {DOMPoint} */
  matrixTransform(matrix = undefined) {
    const { elements } = require('./matrix-init.js').toMatrix(matrix, 'DOMPointReadOnly.matrixTransform');
    return new DOMPoint(...require('./matrix-math.js').transform(elements, this.#coordinates));
  }

  toJSON() {
    return Object.fromEntries(AXES.map((axis, index) => [axis, this.#coordinates[index]]));
  }
}

class DOMPoint extends DOMPointReadOnly {
  /** @param {unknown} [other] */
  static fromPoint(other = undefined) {
    return new DOMPoint(...toCoordinates(other, 'DOMPoint.fromPoint'));
  }
}

/** @param {object} point */
const interfaceName = (point) => (point instanceof DOMPoint ? 'DOMPoint' : 'DOMPointReadOnly');

for (const [index, axis] of AXES.entries()) {
  /** @this {DOMPointReadOnly} */
  function get() {
    return coordinatesOf(this)[index];
  }
  /** @this {DOMPointReadOnly} @param {number} value */
  function set(value) {
    coordinatesOf(this)[index] = +value;
  }
  Object.defineProperty(DOMPointReadOnly.prototype, axis, { get, configurable: true });
  Object.defineProperty(DOMPoint.prototype, axis, { get, set, configurable: true });
}

class DOMQuad {
  #points;

  static {
    for (const [index, corner] of CORNERS.entries()) {
      /** @this {DOMQuad} */
      function get() {
        return this.#points[index];
      }
      Object.defineProperty(this.prototype, corner, { get, configurable: true });
    }
  }

  /** @param {unknown[]} points */
  constructor(...points) {
    this.#points = CORNERS.map((_, index) => new DOMPoint(...toCoordinates(points[index], 'DOMQuad')));
    serializable.set(this, { file: FILE, state: ['DOMQuad', this.#points] });
  }

  /** @param {Record<string, number>} [other] */
  static fromRect(other = undefined) {
    const { x = 0, y = 0, width = 0, height = 0 } = toDictionary(other, 'DOMQuad.fromRect');
    const [right, bottom] = [+x + +width, +y + +height];
    return new DOMQuad({ x, y }, { x: right, y }, { x: right, y: bottom }, { x, y: bottom });
  }

  /** @param {Record<string, unknown>} [other] */
  static fromQuad(other = undefined) {
    return new DOMQuad(...CORNERS.map((corner) => toDictionary(other, 'DOMQuad.fromQuad')[corner]));
  }

  getBounds() {
    const [across, down] = [0, 1].map((axis) => this.#points.map((point) => coordinatesOf(point)[axis]));
    const [x, y] = [Math.min(...across), Math.min(...down)];
    return new DOMRect(x, y, Math.max(...across) - x, Math.max(...down) - y);
  }

  toJSON() {
    return Object.fromEntries(CORNERS.map((corner, index) => [corner, this.#points[index]]));
  }
}

for (const Class of [DOMPointReadOnly, DOMPoint]) defineInterface(Class, { shown: AXES });
defineInterface(DOMQuad, { shown: CORNERS });

const interfaces = { DOMPoint, DOMPointReadOnly, DOMQuad };

/** @param {[keyof typeof interfaces, any[]]} state */
const deserialize = ([name, parts]) => new interfaces[name](...parts);

module.exports = { ...interfaces, deserialize, toCoordinates };
