'use strict';
// The size of the viewport, its `resize` events and media query lists: https://drafts.csswg.org/cssom-view/#resizing-viewports

const { Event, EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { defineEvent } = require('../events/ui-events.js');
const { evaluateMedia, setViewport, viewport } = require('../style/cascade.native');
const { updateViewport } = require('../style/update.js');
const { edits } = require('../tree/mutations.js');
const { atNextFrame, inEachFrame, requestFrame } = require('./update.js');

const MediaQueryListEvent = defineEvent('MediaQueryListEvent', Event, { media: '', matches: false });

/** @type {Map<MediaQueryList, boolean>} Each list, oldest first, and whether it matched at the last frame. */
const lists = new Map();
/** @type {string | null} */
let lastSize = null;

function size() {
  updateViewport();
  return viewport();
}

class MediaQueryList extends EventTarget {
  #query;

  /** @param {symbol} key @param {string} query */
  constructor(key, query) {
    requireInternal(key, 'MediaQueryList');
    super();
    this.#query = query;
  }

  get media() {
    return evaluateMedia(this.#query)[0];
  }

  get matches() {
    updateViewport();
    return evaluateMedia(this.#query)[1];
  }

  /** @param {Function} listener */
  addListener(listener) {
    this.addEventListener('change', listener);
  }

  /** @param {Function} listener */
  removeListener(listener) {
    this.removeEventListener('change', listener);
  }
}

class VisualViewport extends EventTarget {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'VisualViewport');
    super();
  }

  get width() {
    return size()[0];
  }

  get height() {
    return size()[1];
  }

  get pageLeft() {
    return require('../style/geometry.js').windowPosition()[0];
  }

  get pageTop() {
    return require('../style/geometry.js').windowPosition()[1];
  }
}
Object.defineProperties(VisualViewport.prototype, {
  scale: { value: 1, configurable: true },
  offsetLeft: { value: 0, configurable: true },
  offsetTop: { value: 0, configurable: true },
});

defineInterface(MediaQueryList);
defineInterface(VisualViewport);
defineEventHandlers(MediaQueryList.prototype, ['change']);
defineEventHandlers(VisualViewport.prototype, ['resize', 'scroll']);

const visualViewport = new VisualViewport(internal);

/** @param {string} query */
function matchMedia(query) {
  requireArguments(arguments.length, 1, 'Window.matchMedia');
  const list = new MediaQueryList(internal, `${query}`);
  lists.set(list, list.matches);
  return list;
}

function runResizeSteps() {
  updateViewport(false);
  const [former, present] = [lastSize, `${viewport()}`];
  lastSize = present;
  if (former === null || former === present) return;
  fire(globalThis, new Event('resize'));
  fire(visualViewport, new Event('resize'));
  atNextFrame('media', reportMediaChanges);
}

function reportMediaChanges() {
  for (const [list, matched] of lists) {
    const { matches, media } = list;
    lists.set(list, matches);
    if (matches !== matched) fire(list, new MediaQueryListEvent('change', { matches, media }));
  }
}

/** From now on, each frame compares the size with the one before. */
function watchSize() {
  inEachFrame('resize', runResizeSteps);
  edits.onDirty = requestFrame;
  requestFrame();
}

/** @param {number} width @param {number} height */
function resizeWindow(width, height) {
  lastSize ??= `${viewport()}`;
  setViewport(width, height);
  watchSize();
}

module.exports = {
  MediaQueryList,
  MediaQueryListEvent,
  VisualViewport,
  matchMedia,
  resizeWindow,
  get screen() {
    return require('./screen.js').screen;
  },
  size,
  visualViewport,
  watchSize,
};
