'use strict';
// Checks the selectors that a script passes.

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

module.exports = { toSelector };
