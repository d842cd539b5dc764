'use strict';
// Checking and building selectors.

const { unsupported } = require('#web/runtime.native');
const { domError } = require('../base/idl.js');
const tree = require('../tree/tree.native');

/**
 * @param {unknown} given
 * @param {string} member
 * @returns {string} a selector that the tree can match
 */
function toSelector(given, member) {
  const selector = `${given}`;
  const problem = tree.selectorProblem(selector);
  if (selector.includes('valid') || selector.includes('-range')) require('../controls/validity.js').publishValidity();
  if (problem === null) return selector;
  if (problem) unsupported(`The selector :${problem}`, "test the element's properties instead");
  throw domError('SyntaxError', member, `'${selector}' is not a valid selector.`);
}

/**
 * Escapes a text that is not empty as a CSS identifier.
 * @param {string} text
 */
function escapeIdentifier(text) {
  return text.replace(/^[\d-]|[^\w\x80-\uffff-]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `);
}

module.exports = { escapeIdentifier, toSelector };
