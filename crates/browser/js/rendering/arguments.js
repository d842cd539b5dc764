'use strict';

const { typeError } = require('#web/webidl.js');
const { nodeType } = require('../tree/tree.native');
const { findId } = require('../tree/wrappers.js');

/** @param {unknown} value @param {string} member */
function elementArgument(value, member) {
  const id = findId(value);
  if (!id || nodeType(id) !== 1) throw typeError(member, "parameter 1 is not of type 'Element'.");
  return id;
}

/**
 * @param {unknown} value
 * @param {readonly string[]} keywords
 * @param {string} type
 * @param {string} member
 * @param {string} [place] Where in a dictionary it was, as in `'box' property from 'ResizeObserverOptions'`.
 */
function toKeyword(value, keywords, type, member, place = undefined) {
  const word = `${value}`;
  if (keywords.includes(word)) return word;
  const problem = `The provided value '${word}' is not a valid enum value of type ${type}.`;
  throw typeError(member, place ? `Failed to read the ${place}: ${problem}` : problem);
}

module.exports = { elementArgument, toKeyword };
