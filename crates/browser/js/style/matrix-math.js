'use strict';
// Matrices as 16 numbers, column by column: m11, m12 and so on. None is changed in place.

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where a, b, c, d, e and f are. */
const PLACES_2D = [0, 1, 4, 5, 12, 13];
const AXES = [0, 1, 2, 3];

/** @param {number[]} six */
const from2d = ([a, b, c, d, e, f]) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];
/** @param {number[]} matrix */
const to2d = (matrix) => PLACES_2D.map((place) => matrix[place]);
/** @param {number[]} matrix */
const isFlat = (matrix) => matrix.every((value, place) => value === IDENTITY[place] || PLACES_2D.includes(place));

/** @param {number[]} matrix @param {number[]} point */
function transform(matrix, [x, y, z, w]) {
  return AXES.map((row) => matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z + matrix[row + 12] * w);
}

/** The product of two 2D matrices, each of six numbers. @param {number[]} outer @param {number[]} inner */
function multiply2d([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

/** @param {number[]} outer @param {number[]} inner It applies to a point first. */
function multiply(outer, inner) {
  // An infinite element must not turn the zeros of a 2D matrix into NaN.
  if (isFlat(outer) && isFlat(inner)) return from2d(multiply2d(to2d(outer), to2d(inner)));
  return AXES.flatMap((column) => transform(outer, inner.slice(column * 4, column * 4 + 4)));
}

/** @param {number[]} matrix @returns {number[] | null} */
function invert(matrix) {
  /** @param {number} column @param {number} row */
  const cofactor = (column, row) => {
    const [a, b, c, d, e, f, g, h, i] = matrix.filter((_, place) => place >> 2 !== column && place % 4 !== row);
    return (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) * ((column + row) % 2 ? -1 : 1);
  };
  const determinant = AXES.reduce((sum, row) => sum + matrix[row] * cofactor(0, row), 0);
  if (!determinant || !Number.isFinite(determinant)) return null;
  return matrix.map((_, place) => cofactor(place % 4, place >> 2) * (1 / determinant) + 0);
}

/** @param {number} x @param {number} y @param {number} z */
const translation = (x, y, z) => [...IDENTITY.slice(0, 12), x, y, z, 1];
/** @param {number} x @param {number} y @param {number} z */
const scaling = (x, y, z) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** @param {number} degrees */
const radians = (degrees) => degrees * (Math.PI / 180);

/** As in Chromium, this is exact at each eighth of a turn. @param {number} degrees @returns {number} */
function sine(degrees) {
  if (degrees < 0) return 0 - sine(-degrees);
  if (degrees >= 180) return degrees % 360 < 180 ? sine(degrees % 180) : 0 - sine(degrees % 180);
  if (degrees > 90) return sine(180 - degrees);
  if (degrees === 45) return Math.SQRT1_2;
  return degrees > 45 ? Math.cos(radians(90 - degrees)) : Math.sin(radians(degrees));
}

/** @param {number[]} axis @param {number} degrees */
function rotation(axis, degrees) {
  const length = Math.sqrt(axis.reduce((sum, part) => sum + part * part, 0));
  if (length === 0) return IDENTITY;
  const [x, y, z] = axis.map((part) => part * (1 / length));
  const [sin, cos] = [sine(degrees), sine(90 - degrees)];
  /** @param {number} part */
  const along = (part) => (part * part === 1 ? 1 : cos + part * part * (1 - cos));
  const [xy, xz, yz] = [x * y, x * z, y * z].map((product) => product * (1 - cos));
  const columns = [
    [along(x), xy + z * sin, xz - y * sin, 0],
    [xy - z * sin, along(y), yz + x * sin, 0],
    [xz + y * sin, yz - x * sin, along(z), 0],
  ];
  return [...columns.flat(), 0, 0, 0, 1];
}

module.exports = {
  IDENTITY,
  PLACES_2D,
  from2d,
  invert,
  isFlat,
  multiply,
  multiply2d,
  radians,
  rotation,
  scaling,
  to2d,
  transform,
  translation,
};
