'use strict';
// https://html.spec.whatwg.org/#canvaspath. A path is the list of its calls, and gets a shape only for a hit test.

const { defineInterface, isObject, failure, requireArguments, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { toMatrix2d } = require('../style/matrix-init.js');
const { multiply2d } = require('../style/matrix-math.js');

/**
 * @import { Step } from './paths.native'
 * @typedef {(method: string, numbers: number[]) => void} AddStep
 */

const IDENTITY_2D = [1, 0, 0, 1, 0, 0];
const QUARTER = Math.PI / 2;

/**
 * The first `count` arguments as numbers. Null if one is not finite, and then the call does nothing.
 * @param {any[]} given @param {number} count @param {string} member
 */
function toNumbers(given, count, member) {
  requireArguments(given.length, count, member);
  const numbers = given.slice(0, count).map((value) => +value);
  return numbers.every(Number.isFinite) ? numbers : null;
}

/** @param {number} radius @param {string} member */
function checkRadius(radius, member, noun = 'radius') {
  if (radius < 0) throw domError('IndexSizeError', member, `The ${noun} provided (${radius}) is negative.`);
}

/** @type {(add: AddStep, rect: number[], given: any, member: string) => void} */
function roundRect(add, [x, y, width, height], given = 0, member) {
  const list = isObject(given) && Symbol.iterator in given ? [.../** @type {any} */ (given)] : [given];
  if (list.length < 1 || list.length > 4)
    throw new RangeError(failure(member, `${list.length} radii provided. Between one and four radii are necessary.`));
  const radii = list.map((/** @type {any} */ each) =>
    typeof each === 'object' ? [+(each?.x ?? 0), +(each?.y ?? 0)] : [+each, +each],
  );
  if (!radii.flat().every(Number.isFinite)) return;
  const negative = radii.flat().find((radius) => radius < 0);
  if (negative) throw new RangeError(failure(member, `Radius value ${negative} is negative.`));
  const [first, second = first, third = first, fourth = second] = radii;
  const scale = Math.min(
    1,
    Math.abs(width) / Math.max(first[0] + second[0], third[0] + fourth[0]) || 0,
    Math.abs(height) / Math.max(first[1] + fourth[1], second[1] + third[1]) || 0,
  );
  const [across, down] = [Math.sign(width), Math.sign(height)];
  add('moveTo', [x, y + down * first[1] * scale]);
  for (const [corner, radius] of [first, second, third, fourth].entries()) {
    const [rx, ry] = [radius[0] * scale * across, radius[1] * scale * down];
    const centre = [corner % 3 ? x + width - rx : x + rx, corner > 1 ? y + height - ry : y + ry];
    add('ellipse', [...centre, rx, ry, 0, (corner + 2) * QUARTER, (corner + 3) * QUARTER, 0]);
  }
  add('closePath', []);
  add('moveTo', [x, y]);
}

/** @type {Record<string, [count: number, expand?: (add: AddStep, numbers: number[], last: any, member: string) => void]>} */
const METHODS = {
  closePath: [0],
  moveTo: [2],
  lineTo: [2],
  quadraticCurveTo: [4],
  bezierCurveTo: [6],
  rect: [4],
  roundRect: [4, roundRect],
  arcTo: [
    5,
    (add, numbers, _, member) => {
      checkRadius(numbers[4], member);
      add('arcTo', numbers);
    },
  ],
  arc: [
    5,
    (add, [x, y, radius, start, end], isAnticlockwise, member) => {
      checkRadius(radius, member);
      add('ellipse', [x, y, radius, radius, 0, start, end, +!!isAnticlockwise]);
    },
  ],
  ellipse: [
    7,
    (add, numbers, isAnticlockwise, member) => {
      checkRadius(numbers[2], member, 'major-axis radius');
      checkRadius(numbers[3], member, 'minor-axis radius');
      add('ellipse', [...numbers, +!!isAnticlockwise]);
    },
  ],
};

/**
 * The members of `CanvasPath`, for the interface of this name.
 * @param {string} name
 * @param {(owner: any) => { steps: Step[], transform: number[] }} pathOf
 */
function canvasPath(name, pathOf) {
  return Object.entries(METHODS).map(([method, [count, expand]]) => ({
    /** @param {unknown[]} given */
    [method](...given) {
      const [member, { steps, transform }] = [`${name}.${method}`, pathOf(this)];
      const numbers = toNumbers(given, count, member);
      if (numbers && expand) expand((...step) => steps.push([...step, transform, '']), numbers, given[count], member);
      else if (numbers) steps.push([method, numbers, transform, '']);
    },
  }));
}

/** @param {Step[]} steps @param {number[]} outer @returns {Step[]} */
const transformed = (steps, outer) =>
  steps.map(([method, numbers, inner, data]) => [method, numbers, multiply2d(outer, inner), data]);

/** @type {(path: unknown) => Step[] | undefined} */
let stepsOf;

class Path2D {
  /** @type {Step[]} */
  #steps;

  static {
    stepsOf = (path) => (isObject(path) && #steps in path ? path.#steps : undefined);
    Object.assign(this.prototype, ...canvasPath('Path2D', (path) => ({ steps: path.#steps, transform: IDENTITY_2D })));
  }

  /** @param {unknown} [path] */
  constructor(path = undefined) {
    this.#steps = path === undefined ? [] : (stepsOf(path)?.slice() ?? [['svg', [], IDENTITY_2D, `${path}`]]);
  }

  /** @param {unknown} path @param {unknown} [transform] */
  addPath(path, transform = undefined) {
    const [member, steps] = ['Path2D.addPath', stepsOf(path)];
    if (!steps) throw typeError(member, "parameter 1 is not of type 'Path2D'.");
    const matrix = toMatrix2d(transform, member);
    if (!matrix.every(Number.isFinite)) return;
    this.#steps.push(['beginPath', [], matrix, '']);
    for (const step of transformed(steps, matrix)) this.#steps.push(step);
  }
}

defineInterface(Path2D);

module.exports = { IDENTITY_2D, Path2D, canvasPath, stepsOf, toNumbers, transformed };
