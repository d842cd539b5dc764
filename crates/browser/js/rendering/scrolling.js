'use strict';
// Scrolling moves at once, and is reported in the next frame: https://drafts.csswg.org/cssom-view/#scrolling

const { promiseReject, promiseResolve, withResolvers } = require('#web/intrinsics.js');
const { isObject, toDictionary } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const { frameTimestamp } = require('../rendering.native');
const { computedValue } = require('../style/cascade.native');
const { layOut, scrollerFor } = require('../style/geometry.js');
const layout = require('../style/layout.native');
const { fireAt, requireFor } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { DOCUMENT_NODE, PAGE } = require('../tree/wrappers.js');
const { watchChanges } = require('./changes.js');
const { atNextFrame, inEachFrame, requestFrame } = require('./update.js');

/**
 * @typedef {{ from: number[], to: number[], start: number | null, settle: (result: object) => void }} SmoothScroll
 * @typedef {Promise<object>} ScrollPromise
 */

const ALIGNMENTS = ['start', 'center', 'end', 'nearest'];
/** Chromium's smooth scroll takes a frame for each unit in the square root of its length, up to this long. */
const MAX_SMOOTH_SCROLL_MS = 700;

/** @type {Map<number, SmoothScroll>} The smooth scrolls that are under way. */
const smoothScrolls = new Map();
/** @type {Set<number>} */
const pendingScrollTargets = new Set();

function collect() {
  for (const scroller of layout.takeScrolled()) pendingScrollTargets.add(scroller);
  if (pendingScrollTargets.size > 0) requestFrame();
}

function fireScrollEvents() {
  for (const scroller of layout.takeScrolled()) pendingScrollTargets.add(scroller);
  const scrollers = Array.from(pendingScrollTargets);
  pendingScrollTargets.clear();
  for (const scroller of scrollers) {
    const init = { bubbles: scroller === PAGE };
    fireAt(scroller, 'scroll', init);
    if (!smoothScrolls.has(scroller)) fireAt(scroller, 'scrollend', init);
  }
}

function advanceSmoothScrolls() {
  for (const [scroller, smooth] of smoothScrolls) {
    const { from, to } = smooth;
    smooth.start ??= frameTimestamp();
    const duration = Math.min(
      (Math.sqrt(Math.hypot(to[0] - from[0], to[1] - from[1])) * 1000) / 60,
      MAX_SMOOTH_SCROLL_MS,
    );
    const share = Math.min((frameTimestamp() - smooth.start) / duration, 1);
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * share * share * (3 - 2 * share));
    layout.setScrollOffset(scroller, x, y);
    if (share < 1) continue;
    smoothScrolls.delete(scroller);
    pendingScrollTargets.add(scroller);
    smooth.settle({ interrupted: false });
  }
  if (smoothScrolls.size > 0) atNextFrame('clock', advanceSmoothScrolls);
}

/**
 * Layout must be clean.
 * @param {number} scroller In this window.
 * @param {number[]} wanted
 * @param {string} behavior
 * @returns {ScrollPromise}
 */
function scrollTo(scroller, wanted, behavior) {
  smoothScrolls.get(scroller)?.settle({ interrupted: true });
  smoothScrolls.delete(scroller);
  const from = layout.scrollOffset(scroller);
  const to = layout.overflow(scroller).map((max, axis) => Math.max(Math.min(Math.round(wanted[axis]), max), 0));
  if (`${from}` === `${to}`) return promiseResolve({ interrupted: false });
  // A later layout may cut an offset short, which counts as a scroll too.
  watchChanges('layout');
  inEachFrame('scroll', fireScrollEvents);
  inEachFrame('painted', collect);
  const styled = scroller === PAGE ? tree.childElements(PAGE)[0] : scroller;
  if ((behavior === 'auto' ? computedValue(styled, 'scroll-behavior') : behavior) !== 'smooth') {
    layout.setScrollOffset(scroller, to[0], to[1]);
    return promiseResolve({ interrupted: false });
  }
  const { promise, resolve } = withResolvers();
  smoothScrolls.set(scroller, { from, to, start: null, settle: resolve });
  atNextFrame('clock', advanceSmoothScrolls);
  return /** @type {ScrollPromise} */ (promise);
}

/** @type {typeof scrollTo} The same for a box in any window. */
const scrollAny = (scroller, wanted, behavior) =>
  requireFor(scroller, 'browser/rendering/scrolling.js').scrollTo(scroller, wanted, behavior);

/** @param {any} options @param {string} member */
const behaviorOf = (options, member) =>
  toKeyword(options.behavior ?? 'auto', ['auto', 'instant', 'smooth'], 'ScrollBehavior', member);

/**
 * @param {number} scroller
 * @param {any[]} given Two coordinates, or a dictionary.
 * @param {boolean} isRelative
 * @param {string} member
 * @returns {ScrollPromise}
 */
function scroll(scroller, given, isRelative, member) {
  try {
    const options = given.length > 1 ? { left: given[0], top: given[1] } : toDictionary(given[0], member);
    const behavior = behaviorOf(options, member);
    if (!layOut(scroller)) return promiseResolve({ interrupted: false });
    const present = layout.scrollOffset(scroller);
    const wanted = [options.left, options.top].map((value, axis) => {
      if (value === undefined) return present[axis];
      return (Number.isFinite(+value) ? +value : 0) + (isRelative ? present[axis] : 0);
    });
    return scrollAny(scroller, wanted, behavior);
  } catch (error) {
    return promiseReject(error);
  }
}

/** @type {(element: number, given: any[], isRelative: boolean, method: string) => ScrollPromise} */
const scrollElement = (element, given, isRelative, method) =>
  scroll(scrollerFor(element), given, isRelative, `Element.${method}`);

/** @param {number} element */
const positionOf = (element) => (layOut(element) ? layout.scrollOffset(scrollerFor(element)) : [0, 0]);

/**
 * How far to scroll along one axis. Each pair is a start and an end.
 * @type {(own: number[], seen: number[], alignment: string) => number}
 */
function distance([start, end], [near, far], alignment) {
  const [before, after] = [start - near, end - far];
  if (alignment === 'center if needed') return before * after <= 0 ? 0 : (before + after) / 2;
  if (alignment === 'if needed')
    return end > near && start < far ? distance([start, end], [near, far], 'nearest') : (before + after) / 2;
  if (alignment !== 'nearest') return { start: before, end: after }[alignment] ?? (before + after) / 2;
  if (before * after <= 0) return 0;
  return Math.abs(before) < Math.abs(after) ? before : after;
}

/**
 * Scrolls each scroll container around an element, so that the element is in view.
 * @param {number} element
 * @param {string[]} alignments Horizontal, then vertical.
 * @param {number[]} [part] The rectangle to show, if that is not the whole element. Layout must then be clean.
 * @returns {ScrollPromise}
 */
function scrollToShow(element, alignments, behavior = 'auto', part = undefined) {
  let outcome = promiseResolve({ interrupted: false });
  const rect = part ?? (layOut(element) && layout.boundingRect(element));
  if (!rect) return outcome;
  /** @type {(node: number, prefix: string, area: number[], sign: number) => number[][]} */
  const spans = (node, prefix, [x, y, width, height], sign) => {
    const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map(
      (side) => sign * (parseFloat(computedValue(node, `${prefix}-${side}`)) || 0),
    );
    return [
      [x - left, x + width + right],
      [y - top, y + height + bottom],
    ];
  };
  let own = spans(element, 'scroll-margin', rect, 1);
  for (const [scroller, area] of layout.clips(element)) {
    const styled = tree.nodeType(scroller) === DOCUMENT_NODE ? tree.childElements(scroller)[0] : scroller;
    const seen = spans(styled, 'scroll-padding', area, -1);
    const [present, max] = [layout.scrollOffset(scroller), layout.overflow(scroller)];
    const wanted = present.map((offset, axis) =>
      Math.max(Math.min(offset + distance(own[axis], seen[axis], alignments[axis]), max[axis]), 0),
    );
    outcome = /** @type {any} */ (scrollAny(scroller, wanted, behavior));
    // Further out, only what this box shows of the element counts.
    const [x, y, width, height] = area;
    const limits = [
      [x, x + width],
      [y, y + height],
    ];
    own = own.map((span, axis) =>
      span.map((edge) => Math.max(Math.min(edge - wanted[axis] + present[axis], limits[axis][1]), limits[axis][0])),
    );
  }
  return outcome;
}

/** @param {number} element @param {any} given */
function scrollIntoView(element, given) {
  const member = 'Element.scrollIntoView';
  const options = isObject(given)
    ? /** @type {any} */ (given)
    : { block: given === undefined || given ? 'start' : 'end' };
  const alignments = [options.inline ?? 'nearest', options.block ?? 'start'].map((word) =>
    toKeyword(word, ALIGNMENTS, 'ScrollLogicalPosition', member),
  );
  return scrollToShow(element, alignments, behaviorOf(options, member));
}

const ofWindow = {
  scroll: (/** @type {any[]} */ ...given) => scroll(PAGE, given, false, 'Window.scroll'),
  scrollTo: (/** @type {any[]} */ ...given) => scroll(PAGE, given, false, 'Window.scrollTo'),
  scrollBy: (/** @type {any[]} */ ...given) => scroll(PAGE, given, true, 'Window.scrollBy'),
};

module.exports = { ofWindow, positionOf, scrollToShow, scrollElement, scrollIntoView, scrollTo };
