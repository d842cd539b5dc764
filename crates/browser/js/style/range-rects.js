'use strict';
// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface

const { internal } = require('#web/webidl.js');
const { compare, lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, TEXT_NODE } = require('../tree/wrappers.js');
const { layOut, measure } = require('./geometry.js');
const { clientRects } = require('./layout.native');
const { DOMRect, DOMRectList } = require('./rects.js');
const { textRects } = require('./text.native');

/** @import { RangeBounds } from '../tree/live-ranges.js' */

/** @param {number} node @param {RangeBounds} bounds @param {boolean} isInside Its parent lies wholly in the range. @returns {number[][]} */
function rectsWithin(node, bounds, isInside) {
  const { start, end } = bounds;
  if (tree.nodeType(node) === TEXT_NODE) {
    measure(node);
    return textRects(node, node === start[0] ? start[1] : 0, node === end[0] ? end[1] : lengthOf(node));
  }
  return tree.children(node).flatMap((child, index) => {
    if (tree.contains(child, start[0]) || tree.contains(child, end[0])) return rectsWithin(child, bounds, false);
    if (!isInside && (compare([node, index], start) < 0 || compare([node, index + 1], end) > 0)) return [];
    const own = !isInside && tree.nodeType(child) === ELEMENT_NODE && measure(child) ? clientRects(child) : [];
    return [...own, ...rectsWithin(child, bounds, true)];
  });
}

/** @param {RangeBounds} bounds @param {number} ancestor The range's common one. */
const rectsOf = ({ start, end }, ancestor) => (layOut(ancestor) ? rectsWithin(ancestor, { start, end }, false) : []);

/** @param {RangeBounds} bounds @param {number} ancestor */
function rangeClientRects(bounds, ancestor) {
  const rects = rectsOf(bounds, ancestor).map((rect) => new DOMRect(...rect));
  return new DOMRectList(internal, () => rects);
}

/** @param {RangeBounds} bounds @param {number} ancestor */
function rangeBoundingRect(bounds, ancestor) {
  const all = rectsOf(bounds, ancestor);
  const solid = all.filter(([, , width, height]) => width > 0 && height > 0);
  if (solid.length === 0) return new DOMRect(...(all[0] ?? []));
  const [x, y] = [0, 1].map((axis) => solid.reduce((least, rect) => Math.min(least, rect[axis]), Infinity));
  const [right, bottom] = [0, 1].map((axis) =>
    solid.reduce((most, rect) => Math.max(most, rect[axis] + rect[axis + 2]), -Infinity),
  );
  return new DOMRect(x, y, right - x, bottom - y);
}

module.exports = { rangeBoundingRect, rangeClientRects };
