'use strict';
// Splits a regular expression literal for highlighting. A token's shade grows with its nesting.

/** @typedef {[text: string, shade: number]} Token */

/**
 * Each rule is a pattern, the shade of each of its groups relative to the current depth, and how it changes that depth.
 * @typedef {[pattern: RegExp, shades: number[], nesting?: number]} Rule
 */

const ESCAPE = /(\\x[\da-fA-F]{2}|\\.)/sy;
const BRACED_ESCAPE = /(\\[pPu]\{)([^}]*)(\})/y;

/** @type {Rule[]} */
const IN_CLASS = [
  [BRACED_ESCAPE, [0, 1, 0]],
  [ESCAPE, [0]],
  [/(\])/y, [-1], -1],
  [/(?<!\[)(-)(?!\])/y, [1]],
  [/(.)/sy, [0]],
];

/** @type {Rule[]} */
const OUTSIDE_CLASS = [
  [BRACED_ESCAPE, [0, 1, 0]],
  [/(\\k<)([^>]*)(>)/y, [-1, 0, -1]],
  [ESCAPE, [1]],
  [/(\[)/y, [0], 1],
  [/(\()(\?(?:[:=!]|<[=!]))/y, [0, 0], 1],
  [/(\()(\?<)([^>]*)(>)/y, [0, 0, 1, 0], 1],
  [/(\()(\?)?/y, [0, 1], 1],
  [/(\))/y, [-1], -1],
  [/(\{)(\d+)(,)?(\d+)?(\})/y, [0, 2, 1, 2, 0]],
  [/([*+?|^$])/y, [3]],
  [/(\.)/y, [2]],
  [/(.)/sy, [1]],
];

/** @param {string} literal */
function tokenize(literal) {
  const end = literal.lastIndexOf('/');
  const source = literal.slice(0, end);
  let position = source.indexOf('/') + 1;
  /** @type {Token[]} */
  const tokens = [[source.slice(0, position), 0]];
  let rules = OUTSIDE_CLASS;
  let depth = 1;
  while (position < end) {
    for (const [pattern, shades, nesting = 0] of rules) {
      pattern.lastIndex = position;
      const match = pattern.exec(source);
      if (match === null) continue;
      shades.forEach((shade, index) => match[index + 1] && tokens.push([match[index + 1], depth + shade]));
      if (match[0] === '[' || match[0] === ']') rules = match[0] === '[' ? IN_CLASS : OUTSIDE_CLASS;
      depth += nesting;
      position = pattern.lastIndex;
      break;
    }
  }
  tokens.push(['/', 0]);
  if (end + 1 < literal.length) tokens.push([literal.slice(end + 1), 1]);
  return tokens;
}

module.exports = { tokenize };
