'use strict';
// https://drafts.csswg.org/resize-observer/

const { invoke } = require('#web/runtime.native');
const { defineInterface, internal, requireArguments, toDictionary } = require('#web/webidl.js');
const { defineRecord, requireCallback, toKeyword } = require('../base/idl.js');
const { edges } = require('../style/layout.native');
const { DOMRectReadOnly } = require('../style/rects.js');
const { updateLayoutOf } = require('../style/update.js');
const { flatInclusiveAncestors } = require('../tree/components.native');
const { isInPage } = require('../tree/tree.native');
const { elementArgument, wrap } = require('../tree/wrappers.js');
const { watchChanges } = require('./changes.js');
const { inEachFrame, requestFrame } = require('./update.js');

/**
 * @typedef {{ box: string, reported: string | null }} Observation
 * @typedef {{ observer: ResizeObserver, callback: Function, serial: number, targets: Map<number, Observation> }} ObserverState
 */

const BOXES = ['content-box', 'border-box', 'device-pixel-content-box'];
const LOOP_ERROR = 'ResizeObserver loop completed with undelivered notifications.';

const ResizeObserverSize = defineRecord('ResizeObserverSize', 'inlineSize blockSize');
const ResizeObserverEntry = defineRecord(
  'ResizeObserverEntry',
  'target contentRect contentBoxSize borderBoxSize devicePixelContentBoxSize',
);

/** @type {Set<ObserverState>} The observers that have a target. */
const states = new Set();
let made = 0;

class ResizeObserver {
  /** @type {ObserverState} */
  #state;

  /** @param {Function} callback */
  constructor(callback) {
    requireArguments(arguments.length, 1, 'ResizeObserver');
    requireCallback(callback, 'ResizeObserver');
    this.#state = { observer: this, callback, serial: made++, targets: new Map() };
  }

  /** @param {unknown} target @param {{ box?: string }} [options] */
  observe(target, options = undefined) {
    const member = 'ResizeObserver.observe';
    const element = elementArgument(target, member);
    const { box: given = BOXES[0] } = toDictionary(options, member);
    const box = toKeyword(
      given,
      BOXES,
      'ResizeObserverBoxOptions',
      member,
      "'box' property from 'ResizeObserverOptions'",
    );
    const { targets } = this.#state;
    if (targets.get(element)?.box === box) return;
    targets.delete(element);
    targets.set(element, { box, reported: null });
    states.add(this.#state);
    inEachFrame('sizes', deliver);
    watchChanges('layout');
  }

  /** @param {unknown} target */
  unobserve(target) {
    this.#state.targets.delete(elementArgument(target, 'ResizeObserver.unobserve'));
  }

  disconnect() {
    this.#state.targets.clear();
    states.delete(this.#state);
  }
}
defineInterface(ResizeObserver);

/** @param {number} element @returns {{ rect: number[], sizes: number[][] }} with a size for each of `BOXES` */
function measure(element) {
  if (isInPage(element)) updateLayoutOf(element, false);
  const none = [0, 0, 0, 0];
  const [border, padding, content] = (isInPage(element) && edges(element)) || [none, none, none];
  const size = content.slice(2);
  return {
    rect: [content[0] - padding[0], content[1] - padding[1], ...size],
    sizes: [size, border.slice(2), size.map(Math.round)],
  };
}

/** @param {ObserverState} state */
function changedIn({ targets }) {
  const hasChanged = (/** @type {[number, Observation]} */ [element, { box, reported }]) =>
    `${measure(element).sizes[BOXES.indexOf(box)]}` !== reported;
  return Array.from(targets)
    .filter(hasChanged)
    .map(([element]) => element);
}

/** @param {number} element @param {Observation} observation */
function entryFor(element, observation) {
  const { rect, sizes } = measure(element);
  observation.reported = `${sizes[BOXES.indexOf(observation.box)]}`;
  const lists = sizes.map((size) => Object.freeze([new ResizeObserverSize(internal, size)]));
  return new ResizeObserverEntry(internal, [wrap(element), new DOMRectReadOnly(...rect), ...lists]);
}

/** Each round delivers only to elements that are deeper than those of the last round, so the loop ends. */
function deliver() {
  const depthOf = (/** @type {number} */ element) => flatInclusiveAncestors(element).length;
  for (let depth = 0; ;) {
    const changed = Array.from(states)
      .sort((a, b) => a.serial - b.serial)
      .map((state) => ({ state, all: changedIn(state) }));
    const due = changed.map(({ state, all }) => ({
      state,
      elements: all.filter((element) => depthOf(element) > depth),
    }));
    const depths = due.flatMap(({ elements }) => elements.map(depthOf));
    if (depths.length === 0) {
      if (changed.every(({ all }) => all.length === 0)) return;
      require('../scripting/errors.js').reportNotice(LOOP_ERROR);
      return requestFrame();
    }
    depth = depths.reduce((a, b) => Math.min(a, b));
    for (const { state, elements } of due) {
      const entries = elements.flatMap((element) => {
        const observation = state.targets.get(element);
        return observation ? [entryFor(element, observation)] : [];
      });
      if (entries.length > 0) invoke(state.callback, state.observer, [entries, state.observer]);
    }
  }
}

module.exports = { ResizeObserver, ResizeObserverEntry, ResizeObserverSize };
