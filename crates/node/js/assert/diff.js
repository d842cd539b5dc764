'use strict';
// The shortest edit between two lists of lines, by Myers' greedy algorithm (Algorithmica 1, 1986).

/** @typedef {[mark: '+' | '-' | ' ', line: string]} Edit `+` marks an actual line, `-` an expected one. */
/** @typedef {{ x: number, y: number, from?: Point }} Point How many actual and expected lines are used up. */

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {(actualLine: string, expectedLine: string) => boolean} areSame
 * @returns {Point} The end of the path, which links back through one point per edit.
 */
function shortestPath(actual, expected, areSame) {
  /** @type {Map<number, Point>} The furthest point reached on each diagonal `x - y`. */
  const furthest = new Map();
  for (let edits = 0; ; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const left = furthest.get(diagonal - 1);
      const above = furthest.get(diagonal + 1);
      const from = left === undefined || (above !== undefined && left.x < above.x) ? above : left;
      let x = from === undefined ? 0 : from.x + (from === left ? 1 : 0);
      while (x < actual.length && x - diagonal < expected.length && areSame(actual[x], expected[x - diagonal])) x++;
      const point = { x, y: x - diagonal, from };
      if (point.x >= actual.length && point.y >= expected.length) return point;
      furthest.set(diagonal, point);
    }
  }
}

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} ignoresCommas So that an entry is not marked merely because another now follows it.
 * @returns {Edit[]}
 */
function diffLines(actual, expected, ignoresCommas) {
  /** @type {(left: string, right: string) => boolean} */
  const areSame = (left, right) => left === right || (ignoresCommas && (left === `${right},` || `${left},` === right));
  /** @type {Edit[]} */
  const edits = [];
  /** @type {Point | undefined} */
  let point = shortestPath(actual, expected, areSame);
  for (; point !== undefined; point = point.from) {
    let { x, y } = point;
    const start = point.from ?? { x: 0, y: 0 };
    for (; x > start.x && y > start.y; x--, y--)
      edits.push([' ', actual[x - 1].endsWith(',') ? actual[x - 1] : expected[y - 1]]);
    if (x > start.x) edits.push(['+', actual[x - 1]]);
    if (y > start.y) edits.push(['-', expected[y - 1]]);
  }
  return edits.reverse();
}

module.exports = { diffLines };
