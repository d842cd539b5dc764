'use strict';
// Finds the text of the call that the program is making, for the message of a failed `assert(...)`.

const { sourceLine } = require('#web/runtime.native');
const { callSites } = require('../internal/call-sites.js');

const CALLEE_SO_FAR = /(?:[\w$]+(?:\??\.|\[['"`]?))*[\w$]*(?:['"`]?\])?$/;
const STRING_OR_PUNCTUATION = /(['"`])(?:\\.|(?!\1).)*\1|[();]/g;

/**
 * @param {string} line
 * @param {number} position Somewhere in the callee, or at its parenthesis.
 */
function callAround(line, position) {
  const call = line.slice(line.slice(0, position).search(CALLEE_SO_FAR));
  let depth = 0;
  for (const { 0: token, index } of call.matchAll(STRING_OR_PUNCTUATION)) {
    if (token === '(') depth++;
    if (token === ')' && --depth === 0) return call.slice(0, index + 1);
    if (token === ';' && depth === 0) return call.slice(0, index);
  }
  return call;
}

/** Only the call's first line. Undefined for code that is in no file. */
function currentCallSource() {
  const [site] = callSites(1);
  const line = site && sourceLine(site.getFileName(), site.getLineNumber());
  return line && callAround(line, site.getColumnNumber() - 1);
}

module.exports = { currentCallSource };
