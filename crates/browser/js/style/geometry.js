'use strict';
// The sizes and places that scripts read, each of which forces a layout: https://drafts.csswg.org/cssom-view/

const { unsupported } = require('#web/runtime.native');
const { internal } = require('#web/webidl.js');
const { flatInclusiveAncestors } = require('../tree/components.native');
const { retarget } = require('../tree/retargeting.js');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, PAGE } = require('../tree/wrappers.js');
const { computedValue, isRendered } = require('./cascade.native');
const layout = require('./layout.native');
const { updateLayoutOf, updateStyleOf } = require('./update.js');

/** @param {number} element @returns {boolean} false if it is in no page, and so has no box */
function layOut(element) {
  if (tree.isInPage(element)) updateLayoutOf(element);
  return tree.isInPage(element);
}

/** @param {number} element As `layOut`, but throws if layout ignores a property that would move the box. */
function measure(element) {
  const ignored = layOut(element) && layout.ignoredProperty(element);
  if (ignored) unsupported(`Measuring a box within '${ignored}'`, 'override that property in the test page');
  const left = tree.isInPage(element) && layout.unmeasured(element);
  if (left) unsupported(`Measuring a box that depends on the content of <${left}>`, 'measure an element around it');
  return tree.isInPage(element);
}

/** @param {number} element The root element, or in quirks mode the body, stands for the viewport. */
function scrollerFor(element) {
  const document = tree.documentOf(element);
  return element === scrollingElementOf(document) ? document : element;
}

/** @param {number} document */
function scrollingElementOf(document) {
  return tree.query(document, tree.isInQuirksMode(document) ? 'body' : ':root');
}

/** The window's scroll position. No layout can change an offset of zero, so a page that never scrolls needs none. */
function windowPosition() {
  if (layout.scrollOffset(PAGE).some(Boolean)) layOut(PAGE);
  return layout.scrollOffset(PAGE);
}

/** @param {number} element */
function boundingClientRect(element) {
  return new (require('./rects.js').DOMRect)(...((measure(element) && layout.boundingRect(element)) || []));
}

/** @param {number} element */
function clientRects(element) {
  const { DOMRect, DOMRectList } = require('./rects.js');
  const rects = measure(element) ? layout.clientRects(element).map((rect) => new DOMRect(...rect)) : [];
  return new DOMRectList(internal, () => rects);
}

/** @param {number} element @returns {number[]} `clientLeft`, `clientTop`, `clientWidth` and `clientHeight` */
function clientArea(element) {
  return ((layOut(element) && layout.edges(scrollerFor(element))?.[1]) || [0, 0, 0, 0]).map(Math.round);
}

/** @param {number} element @returns {number[]} `scrollWidth` and `scrollHeight` */
function scrollSize(element) {
  const [, , width, height] = clientArea(element);
  const [x, y] = layout.overflow(scrollerFor(element));
  return [width + x, height + y];
}

/** @param {number} element */
function offsetParent(element) {
  if (!layOut(element) || !isRendered(element) || tree.matches(element, ':root, body')) return 0;
  const position = computedValue(element, 'position');
  /** @param {number} each */
  const qualifies = (each) => {
    if (tree.nodeType(each) !== ELEMENT_NODE || retarget(each, element) !== each) return false;
    if (computedValue(each, 'transform') !== 'none') return true;
    if (position === 'fixed') return false;
    return (
      computedValue(each, 'position') !== 'static' ||
      tree.matches(each, position === 'static' ? 'body, td, th, table' : 'body')
    );
  };
  return flatInclusiveAncestors(element).slice(1).find(qualifies) ?? 0;
}

/** @param {number} element @returns {number[]} `offsetLeft`, `offsetTop`, `offsetWidth` and `offsetHeight` */
function offsets(element) {
  const [x, y, width, height] = (measure(element) && layout.boundingRect(element, false)) || [];
  if (x === undefined || y === undefined) return [0, 0, 0, 0];
  const parent = offsetParent(element);
  const isFromPage = !parent || (tree.kindOf(parent) === 'body' && computedValue(parent, 'position') === 'static');
  const [left, top] = isFromPage ? [0, 0] : (layout.boundingRect(parent, false) ?? [0, 0]);
  const [borderLeft, borderTop] = isFromPage ? [0, 0] : (layout.edges(parent)?.[1] ?? [0, 0]);
  const corner = tree.kindOf(element) === 'body' ? [0, 0] : [x - left - borderLeft, y - top - borderTop];
  return [...corner, width, height].map((length) => Math.round(length ?? 0) + 0);
}

/**
 * The elements that a pointer there would meet, the topmost first.
 * @param {number} document @param {number} x @param {number} y
 */
function elementsUnder(document, x, y, forced = true) {
  updateLayoutOf(document, forced);
  return layout.elementsAt(document, x, y);
}

/** @param {number} root A document or a shadow root. @param {number} x @param {number} y */
function elementsFromPoint(root, x, y) {
  if (!tree.isInPage(root)) return [];
  return [...new Set(elementsUnder(tree.documentOf(root), x, y).map((each) => retarget(each, root)))];
}

/** @param {number} element @param {Record<string, unknown>} [options] */
function checkVisibility(element, options) {
  if (!tree.isInPage(element)) return false;
  updateStyleOf(element);
  if (!isRendered(element) || computedValue(element, 'display') === 'contents') return false;
  if (
    (options?.visibilityProperty || options?.checkVisibilityCSS) &&
    computedValue(element, 'visibility') !== 'visible'
  )
    return false;
  const isClear = () => flatInclusiveAncestors(element).some((each) => computedValue(each, 'opacity') === '0');
  return !((options?.opacityProperty || options?.checkOpacity) && isClear());
}

module.exports = {
  boundingClientRect,
  checkVisibility,
  clientArea,
  clientRects,
  elementsFromPoint,
  elementsUnder,
  layOut,
  measure,
  offsetParent,
  offsets,
  scrollSize,
  scrollerFor,
  scrollingElementOf,
  windowPosition,
};
