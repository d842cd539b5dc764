'use strict';
// The shortest edit between two lists of lines, by Myers' greedy algorithm (Algorithmica 1, 1986).

/** @typedef {[mark: '+' | '-' | ' ', line: string]} Edit `+` marks an actual line, `-` an expected one. */
/** @typedef {{ x: number, y: number, from?: Point }} Point How many actual and expected lines are used up. */

/** The search costs the square of this. Lists that differ more are shown whole, one after the other. */
const MAX_EDITS = 1000;

/** @type {(mark: Edit[0]) => (line: string) => Edit} */
const marked = (mark) => (line) => [mark, line];

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @returns {Point | undefined} The end of the path, which links back through one point per edit.
 */
function shortestPath(actual, expected) {
  /** @type {Map<number, Point>} The furthest point reached on each diagonal `x - y`. */
  const furthest = new Map();
  for (let edits = 0; edits <= MAX_EDITS; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const left = furthest.get(diagonal - 1);
      const above = furthest.get(diagonal + 1);
      const from = left === undefined || (above !== undefined && left.x < above.x) ? above : left;
      let x = from === undefined ? 0 : from.x + (from === left ? 1 : 0);
      while (x < actual.length && x - diagonal < expected.length && actual[x] === expected[x - diagonal]) x++;
      const point = { x, y: x - diagonal, from };
      if (point.x >= actual.length && point.y >= expected.length) return point;
      furthest.set(diagonal, point);
    }
  }
  return undefined;
}

/**
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} ignoresCommas So that an entry is not marked merely because another now follows it.
 * @returns {Edit[]}
 */
function diffLines(actual, expected, ignoresCommas) {
  /** @param {string} line */
  const essence = (line) => (ignoresCommas && line.endsWith(',') ? line.slice(0, -1) : line);
  /** @type {Point | undefined} */
  let point = shortestPath(actual.map(essence), expected.map(essence));
  if (point === undefined) return [...actual.map(marked('+')), ...expected.map(marked('-'))];
  /** @type {Edit[]} */
  const edits = [];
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
