'use strict';
// The keys that scroll. They move the nearest box that can go that way, and at once, where Chromium takes a few frames.

const { scrollsByUser } = require('../controls/focus.js');
const { computedValue } = require('../style/cascade.native');
const layout = require('../style/layout.native');
const { updateLayoutOf } = require('../style/update.js');
const { pageOf, requireFor } = require('../tree/page.js');
const tree = require('../tree/tree.native');

const LINE_STEP = 40;

/** @param {number} length Of what shows. Some of it still shows after the step. */
const pageStep = (length) => Math.max(Math.floor(length * 0.875), 1);

/** @type {Record<string, [axis: number, sign: number, step: (length: number) => number]>} */
const SCROLLS = {
  ArrowLeft: [0, -1, () => LINE_STEP],
  ArrowRight: [0, 1, () => LINE_STEP],
  ArrowUp: [1, -1, () => LINE_STEP],
  ArrowDown: [1, 1, () => LINE_STEP],
  PageUp: [1, -1, pageStep],
  PageDown: [1, 1, pageStep],
  'Shift+ ': [1, -1, pageStep],
  ' ': [1, 1, pageStep],
  Home: [1, -1, () => Infinity],
  End: [1, 1, () => Infinity],
  'Control+Home': [1, -1, () => Infinity],
  'Control+End': [1, 1, () => Infinity],
};

/** @param {number} document @param {number} axis Its viewport has the overflow of the root, or else of the body. */
function isViewportLocked(document, axis) {
  const values = tree.queryAll(document, ':root, body').map((each) => computedValue(each, `overflow-${'xy'[axis]}`));
  return /hidden|clip/.test(values.find((value) => value !== 'visible') ?? '');
}

/** @param {number} start An element, or a document. @param {string} chord */
function scrollByKey(start, chord) {
  if (!Object.hasOwn(SCROLLS, chord)) return;
  const [[axis, sign, step], document] = [SCROLLS[chord], tree.documentOf(start)];
  updateLayoutOf(start, false);
  for (const box of [start, ...layout.clips(start).map(([clipper]) => clipper), document]) {
    if (box === document ? isViewportLocked(box, axis) : !scrollsByUser(box, axis)) continue;
    const offset = layout.scrollOffset(box);
    if (offset[axis] === (sign < 0 ? 0 : layout.overflow(box)[axis])) continue;
    offset[axis] += sign * step(layout.edges(box)?.[1][axis + 2] ?? 0);
    return void requireFor(box, 'browser/rendering/scrolling.js').scrollTo(box, offset, 'instant');
  }
  const frame = pageOf(start)?.frameElement;
  if (frame) scrollByKey(frame, chord);
}

module.exports = { pageStep, scrollByKey };
