'use strict';
// https://w3c.github.io/IntersectionObserver/

const { invoke } = require('#web/runtime.native');
const { defineInterface, failure, internal, isObject, toDictionary, toSequence, typeError } = require('#web/webidl.js');
const { defineRecord, domError, requireCallback, splitTokens } = require('../base/idl.js');
const { frameTimestamp } = require('../rendering.native');
const layout = require('../style/layout.native');
const { DOMRectReadOnly } = require('../style/rects.js');
const { updateLayoutOf } = require('../style/update.js');
const { queueTask } = require('../tasks.native');
const tree = require('../tree/tree.native');
const { elementArgument, findId, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { watchChanges } = require('./changes.js');
const { inEachFrame } = require('./update.js');

/**
 * @typedef {object} ObserverState
 * @property {IntersectionObserver} observer
 * @property {Function} callback
 * @property {number} root 0 for the viewport.
 * @property {string[]} margins From the top, clockwise.
 * @property {readonly number[]} thresholds
 * @property {Map<number, number>} targets How many thresholds each had passed at the last frame; -1 before the first.
 * @property {object[]} entries
 */

const NAME = 'IntersectionObserver';
const NOWHERE = [0, 0, 0, 0];

const IntersectionObserverEntry = defineRecord(
  'IntersectionObserverEntry',
  'time rootBounds boundingClientRect intersectionRect isIntersecting intersectionRatio target',
);

/** @type {Set<ObserverState>} */
const states = new Set();
let isDeliveryQueued = false;

/** @param {unknown} given */
function toMargins(given) {
  const words = splitTokens(`${given}`).map((word) => word.replace(/^0$/, '0px'));
  if (words.length > 4 || !words.every((word) => /^[+-]?(\d*\.)?\d+(px|%)$/.test(word))) {
    throw domError('SyntaxError', NAME, 'rootMargin must be specified in absolute length units or percent.');
  }
  const [top = '0px', right = top, bottom = top, left = right] = words;
  return [top, right, bottom, left];
}

class IntersectionObserver {
  /** @type {ObserverState} */
  #state;

  /** @param {Function} callback @param {{ root?: unknown, rootMargin?: string, threshold?: any }} [options] */
  constructor(callback, options = undefined) {
    requireCallback(callback, NAME);
    const { root = null, rootMargin = '', threshold = 0 } = toDictionary(options, NAME);
    if (root !== null && !findId(root)) {
      const problem = "The provided value is not of type '(Document or Element)'.";
      throw typeError(NAME, `Failed to read the 'root' property from 'IntersectionObserverInit': ${problem}`);
    }
    const margins = toMargins(rootMargin);
    const numbers = (isObject(threshold) ? toSequence(/** @type {number[]} */ (threshold), NAME) : [threshold]).map(
      Number,
    );
    if (!numbers.every((each) => each >= 0 && each <= 1))
      throw new RangeError(failure(NAME, 'Threshold values must be numbers between 0 and 1'));
    const thresholds = Object.freeze(numbers.length > 0 ? numbers.sort((a, b) => a - b) : [0]);
    this.#state = {
      observer: this,
      callback,
      root: findId(root),
      margins,
      thresholds,
      targets: new Map(),
      entries: [],
    };
  }

  get root() {
    return wrapOrNull(this.#state.root);
  }

  get rootMargin() {
    return this.#state.margins.join(' ');
  }

  get thresholds() {
    return this.#state.thresholds;
  }

  /** @param {unknown} target */
  observe(target) {
    const element = elementArgument(target, `${NAME}.observe`);
    if (this.#state.targets.has(element)) return;
    this.#state.targets.set(element, -1);
    states.add(this.#state);
    inEachFrame('intersections', update);
    watchChanges('layout');
  }

  /** @param {unknown} target */
  unobserve(target) {
    this.#state.targets.delete(elementArgument(target, `${NAME}.unobserve`));
  }

  disconnect() {
    this.#state.targets.clear();
    this.#state.entries = [];
    states.delete(this.#state);
  }

  takeRecords() {
    return this.#state.entries.splice(0);
  }
}
defineInterface(IntersectionObserver);

/** @type {(a: number[] | null, b: number[]) => number[] | null} Rectangles that only touch do meet. */
function intersect(a, b) {
  if (!a) return null;
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [width, height] = [Math.min(a[0] + a[2], b[0] + b[2]) - x, Math.min(a[1] + a[3], b[1] + b[3]) - y];
  return width >= 0 && height >= 0 ? [x, y, width, height] : null;
}

/** @type {(area: number[], margins: string[]) => number[]} */
function grow([x, y, width, height], margins) {
  const [top, right, bottom, left] = margins.map(
    (margin, side) => parseFloat(margin) * (margin.endsWith('%') ? (side % 2 ? width : height) / 100 : 1),
  );
  return [x - left, y - top, width + left + right, height + top + bottom];
}

/** @param {ObserverState} state @param {number} element @returns {{ bounds: number[], own: number[], seen: number[] | null }} */
function locate(state, element) {
  if (tree.isInPage(element)) updateLayoutOf(element, false);
  const root = state.root || tree.documentOf(element);
  const own = tree.isInPage(element) && layout.isContainedBy(element, root) && layout.boundingRect(element);
  if (!own) return { bounds: NOWHERE, own: NOWHERE, seen: null };
  const clips = layout.clips(element);
  const bounds = grow(
    clips.find(([clipper]) => clipper === root)?.[1] ?? layout.boundingRect(root) ?? NOWHERE,
    state.margins,
  );
  const between = clips.filter(([clipper]) => layout.isContainedBy(clipper, root)).map(([, area]) => area);
  return { bounds, own, seen: [...between, bounds].reduce(intersect, /** @type {number[] | null} */ (own)) };
}

function update() {
  for (const state of states) {
    for (const [element, former] of state.targets) {
      const { bounds, own, seen } = locate(state, element);
      const area = own[2] * own[3];
      const ratio = seen ? Math.fround(area > 0 ? (seen[2] * seen[3]) / area : 1) : 0;
      const passed = seen ? state.thresholds.filter((threshold) => Math.fround(threshold) <= ratio).length : 0;
      if (passed === former) continue;
      state.targets.set(element, passed);
      const rects = [bounds, own, seen ?? NOWHERE].map((rect) => new DOMRectReadOnly(...rect));
      state.entries.push(
        new IntersectionObserverEntry(internal, [frameTimestamp(), ...rects, passed > 0, ratio, wrap(element)]),
      );
      if (!isDeliveryQueued) queueTask('intersections', deliver);
      isDeliveryQueued = true;
    }
  }
}

function deliver() {
  isDeliveryQueued = false;
  // Chromium first notifies the observers that have an explicit root.
  for (const { callback, observer, entries } of Array.from(states).sort((a, b) => Number(!a.root) - Number(!b.root))) {
    if (entries.length > 0) invoke(callback, observer, [entries.splice(0), observer]);
  }
}

module.exports = { IntersectionObserver, IntersectionObserverEntry };
