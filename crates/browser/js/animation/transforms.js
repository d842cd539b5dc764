'use strict';
// Between two lists of transforms: https://drafts.csswg.org/css-transforms-1/#interpolation-of-transforms

const { amountsOf, blend, format, splitList } = require('./blend.js');

/**
 * @typedef {{ name: string, values: string[] }} Operation
 * @typedef {number[]} Matrix The six numbers of `matrix()`.
 */

const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @param {string} text @returns {Operation} in the most general form of its family */
function parseOperation(text) {
  const name = text.slice(0, text.indexOf('(')).toLowerCase();
  const values = splitList(text.slice(name.length + 1, -1));
  const [, family, axis] = /^(translate|scale)([xyz]?|3d)$/.exec(name) ?? [];
  if (!family) return { name: name === 'rotatez' ? 'rotate' : name, values };
  const neutral = family === 'scale' ? '1' : '0px';
  const [x, y = name === 'scale' ? x : neutral, z = neutral] = values;
  const along = ['x', 'y', 'z'].map((each) => (each === axis ? x : neutral));
  return { name: `${family}3d`, values: axis.length === 1 ? along : [x, y, z] };
}

/** @param {Operation} operation @returns {Operation} */
function neutralFor({ name, values }) {
  if (name === 'matrix') return { name, values: IDENTITY.map(String) };
  if (name === 'rotate3d') return { name, values: values.with(3, '0deg') };
  return { name, values: values.map(() => (name === 'scale3d' ? '1' : '0')) };
}

/** @param {Operation} operation */
function write({ name, values }) {
  const isFlat = (name === 'scale3d' && values[2] === '1') || (name === 'translate3d' && parseFloat(values[2]) === 0);
  return isFlat ? `${name.slice(0, -2)}(${values[0]}, ${values[1]})` : `${name}(${values.join(', ')})`;
}

/** @param {Operation} operation @returns {Matrix | null} null if it is not flat, or depends on the box */
function matrixOf({ name, values }) {
  const amounts = values.map(amountsOf);
  if (amounts.some((each) => !each || each.get('%'))) return null;
  const numbers = amounts.map((each) => each?.get('px') ?? each?.get('deg') ?? each?.get('') ?? 0);
  const [x, y = 0] = numbers;
  const [turnX, turnY] = [x, y].map((degrees) => (degrees * Math.PI) / 180);
  /** @type {Record<string, Matrix>} */
  const matrices = {
    matrix: numbers,
    translate3d: [1, 0, 0, 1, x, y],
    scale3d: [x, 0, 0, y, 0, 0],
    rotate: [Math.cos(turnX), Math.sin(turnX), -Math.sin(turnX), Math.cos(turnX), 0, 0],
    skew: [1, Math.tan(turnY), Math.tan(turnX), 1, 0, 0],
    skewx: [1, 0, Math.tan(turnX), 1, 0, 0],
    skewy: [1, Math.tan(turnX), 0, 1, 0, 0],
  };
  return matrices[name] ?? null;
}

/** @type {(first: Matrix, second: Matrix) => Matrix} */
function multiply([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** @param {Operation[]} operations @returns {number[] | null} angle, shear, two scales and two shifts */
function decompose(operations) {
  const matrices = operations.map(matrixOf).filter((matrix) => matrix !== null);
  const [a, b, c, d, e, f] = matrices.reduce(multiply, IDENTITY);
  const determinant = a * d - b * c;
  if (matrices.length < operations.length || determinant === 0) return null;
  const scaleX = Math.hypot(a, b) * (determinant < 0 && a < d ? -1 : 1);
  return [Math.atan2(b / scaleX, a / scaleX), (a * c + b * d) / determinant, scaleX, determinant / scaleX, e, f];
}

/** @type {(from: Operation[], to: Operation[], share: number) => string | null} */
function interpolateMatrices(from, to, share) {
  const [start, end] = [decompose(from), decompose(to)];
  if (!start || !end) return null;
  if (Math.abs(end[0] - start[0]) > Math.PI) end[0] -= Math.sign(end[0] - start[0]) * 2 * Math.PI;
  const [angle, shear, scaleX, scaleY, x, y] = start.map((value, index) => value + (end[index] - value) * share);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return `matrix(${multiply([cos, sin, -sin, cos, x, y], [scaleX, 0, shear * scaleY, scaleY, 0, 0])
    .map(format)
    .join(', ')})`;
}

/**
 * Operations go in pairs for as long as they match, and the rest as one matrix.
 * @type {(from: string, to: string, share: number) => string | null}
 */
function interpolateTransforms(from, to, share) {
  const [a, b] = [from, to].map((list) => (list === 'none' ? [] : splitList(list, ' ').map(parseOperation)));
  const parts = [];
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const [start, end] = [a[index] ?? neutralFor(b[index]), b[index] ?? neutralFor(a[index])];
    const isPair = start.name === end.name && start.name !== 'matrix';
    const values = isPair && blend(start.values.join(', '), end.values.join(', '), [1 - share, share]);
    if (!values) {
      const rest = interpolateMatrices(a.slice(index), b.slice(index), share);
      return rest && [...parts, rest].join(' ');
    }
    parts.push(write({ name: start.name, values: splitList(values) }));
  }
  return parts.join(' ') || 'none';
}

module.exports = { interpolateTransforms };
