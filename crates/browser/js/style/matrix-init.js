'use strict';
// Reads the dictionaries that stand for a matrix: https://drafts.fxtf.org/geometry/#dommatrixinit-dictionary

const { toDictionary, typeError } = require('#web/webidl.js');
const { IDENTITY, PLACES_2D, from2d, isFlat } = require('./matrix-math.js');

/** @typedef {{ elements: number[], is2D: boolean }} Matrix */

const NAMES = IDENTITY.map((_, place) => `m${(place >> 2) + 1}${(place % 4) + 1}`);
const ALIASES = ['a', 'b', 'c', 'd', 'e', 'f'];

/** @param {any} init @param {string} member @returns {number[]} a to f */
function toMatrix2d(init, member) {
  const given = toDictionary(init, member);
  return PLACES_2D.map((place, index) => {
    const values = [given[NAMES[place]], given[ALIASES[index]]].filter((value) => value !== undefined).map(Number);
    if (new Set(values).size > 1) throw typeError(member, 'Property mismatch on matrix initialization.');
    return values[0] ?? IDENTITY[place];
  });
}

/** @param {any} init @param {string} member @returns {Matrix} */
function toMatrix(init, member) {
  const [flat, given] = [from2d(toMatrix2d(init, member)), toDictionary(init, member)];
  const elements = flat.map((value, place) =>
    PLACES_2D.includes(place) || given[NAMES[place]] === undefined ? value : +given[NAMES[place]],
  );
  const { is2D = isFlat(elements) } = given;
  if (is2D && !isFlat(elements))
    throw typeError(member, 'The is2D member is set to true but the input matrix is a 3d matrix.');
  return { elements, is2D: !!is2D };
}

module.exports = { ALIASES, NAMES, toMatrix, toMatrix2d };
