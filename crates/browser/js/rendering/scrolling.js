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
const { PAGE } = require('../tree/wrappers.js');
const { watchChanges } = require('./changes.js');
const { addStep, atNextFrame, requestFrame } = require('./update.js');

/**
 * @typedef {{ from: number[], to: number[], start: number | null, settle: (result: object) => void }} Glide
 * @typedef {Promise<object>} Outcome
 */

const ALIGNMENTS = ['start', 'center', 'end', 'nearest'];
/** Chromium's smooth scroll takes a frame for each unit in the square root of its length, up to this long. */
const LONGEST_GLIDE = 700;

/** @type {Map<number, Glide>} The smooth scrolls that are under way. */
const glides = new Map();
/** @type {Set<number>} */
const unreported = new Set();

function collect() {
  for (const scroller of layout.takeScrolled()) unreported.add(scroller);
  if (unreported.size > 0) requestFrame();
}

function report() {
  for (const scroller of layout.takeScrolled()) unreported.add(scroller);
  const scrollers = Array.from(unreported);
  unreported.clear();
  for (const scroller of scrollers) {
    const init = { bubbles: scroller === PAGE };
    fireAt(scroller, 'scroll', init);
    if (!glides.has(scroller)) fireAt(scroller, 'scrollend', init);
  }
}

function glideOn() {
  for (const [scroller, glide] of glides) {
    const { from, to } = glide;
    glide.start ??= frameTimestamp();
    const duration = Math.min((Math.sqrt(Math.hypot(to[0] - from[0], to[1] - from[1])) * 1000) / 60, LONGEST_GLIDE);
    const share = Math.min((frameTimestamp() - glide.start) / duration, 1);
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * share * share * (3 - 2 * share));
    layout.setScrollOffset(scroller, x, y);
    if (share < 1) continue;
    glides.delete(scroller);
    unreported.add(scroller);
    glide.settle({ interrupted: false });
  }
  if (glides.size > 0) atNextFrame('clock', glideOn);
}

/**
 * Layout must be clean.
 * @param {number} scroller In this window.
 * @param {number[]} wanted
 * @param {string} behavior
 * @returns {Outcome}
 */
function scrollTo(scroller, wanted, behavior) {
  glides.get(scroller)?.settle({ interrupted: true });
  glides.delete(scroller);
  const from = layout.scrollOffset(scroller);
  const to = layout.overflow(scroller).map((most, axis) => Math.max(Math.min(Math.round(wanted[axis]), most), 0));
  if (`${from}` === `${to}`) return promiseResolve({ interrupted: false });
  // A later layout may cut an offset short, which counts as a scroll too.
  watchChanges('layout');
  addStep('scroll', report);
  addStep('painted', collect);
  const styled = scroller === PAGE ? tree.childElements(PAGE)[0] : scroller;
  if ((behavior === 'auto' ? computedValue(styled, 'scroll-behavior') : behavior) !== 'smooth') {
    layout.setScrollOffset(scroller, to[0], to[1]);
    return promiseResolve({ interrupted: false });
  }
  const { promise, resolve } = withResolvers();
  glides.set(scroller, { from, to, start: null, settle: resolve });
  atNextFrame('clock', glideOn);
  return /** @type {Outcome} */ (promise);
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
 * @returns {Outcome}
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

/** @type {(element: number, given: any[], isRelative: boolean, method: string) => Outcome} */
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
 * Scrolls every box around an element.
 * @param {number} element
 * @param {string[]} alignments Across and down.
 * @returns {Outcome}
 */
function reveal(element, alignments, behavior = 'auto') {
  let outcome = promiseResolve({ interrupted: false });
  const rect = layOut(element) && layout.boundingRect(element);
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
    const seen = spans(
      tree.nodeType(scroller) === 9 ? tree.childElements(scroller)[0] : scroller,
      'scroll-padding',
      area,
      -1,
    );
    const [present, most] = [layout.scrollOffset(scroller), layout.overflow(scroller)];
    const wanted = present.map((offset, axis) =>
      Math.max(Math.min(offset + distance(own[axis], seen[axis], alignments[axis]), most[axis]), 0),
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
  return reveal(element, alignments, behaviorOf(options, member));
}

const ofWindow = {
  scroll: (/** @type {any[]} */ ...given) => scroll(PAGE, given, false, 'Window.scroll'),
  scrollTo: (/** @type {any[]} */ ...given) => scroll(PAGE, given, false, 'Window.scrollTo'),
  scrollBy: (/** @type {any[]} */ ...given) => scroll(PAGE, given, true, 'Window.scrollBy'),
};

module.exports = { ofWindow, positionOf, reveal, scrollElement, scrollIntoView, scrollTo };
