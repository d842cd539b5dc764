'use strict';
// The members that style, layout and rendering add to nodes. Each loads what it needs when it is first used.

const hooks = require('../base/hooks.js');
const { isInDesignMode } = require('../tree/state.native');
const { contains, isInPage } = require('../tree/tree.native');
const { idOf, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');

const geometry = () => require('../style/geometry.js');
const scrolling = () => require('../rendering/scrolling.js');
const animations = () => require('../animation/animation.js');
const sheets = () => require('../style/sheets.js');
const pointer = () => require('../events/pointer-capture.js');

/**
 * Makes a getter for each name. `measure` returns all their numbers, in the same order.
 * @param {string} names
 * @param {(element: number) => number[]} measure
 */
function measures(names, measure) {
  const getter = (/** @type {string} */ name, /** @type {number} */ index) => ({
    /** @returns {number} */
    get [name]() {
      return measure(idOf(this))[index];
    },
  });
  return names.split(' ').map(getter);
}

/** @param {string} name @param {'left' | 'top'} side */
const scrollPosition = (name, side) => ({
  /** @returns {number} */
  get [name]() {
    return scrolling().positionOf(idOf(this))[Number(side === 'top')];
  },
  /** @param {number} position */
  set [name](position) {
    scrolling().scrollElement(idOf(this), [{ [side]: position }], false, name);
  },
});

const ELEMENT = [
  ...measures('clientLeft clientTop clientWidth clientHeight', (element) => geometry().clientArea(element)),
  ...measures('scrollWidth scrollHeight', (element) => geometry().scrollSize(element)),
  scrollPosition('scrollLeft', 'left'),
  scrollPosition('scrollTop', 'top'),
  {
    getBoundingClientRect() {
      return geometry().boundingClientRect(idOf(this));
    },
    getClientRects() {
      return geometry().clientRects(idOf(this));
    },
    /** @param {Record<string, unknown>} [options] */
    checkVisibility(options = undefined) {
      return geometry().checkVisibility(idOf(this), options);
    },
    /** @param {unknown[]} given */
    scroll(...given) {
      return scrolling().scrollElement(idOf(this), given, false, 'scroll');
    },
    /** @param {unknown[]} given */
    scrollTo(...given) {
      return scrolling().scrollElement(idOf(this), given, false, 'scrollTo');
    },
    /** @param {unknown[]} given */
    scrollBy(...given) {
      return scrolling().scrollElement(idOf(this), given, true, 'scrollBy');
    },
    /** @param {any} [options] */
    scrollIntoView(options = undefined) {
      return scrolling().scrollIntoView(idOf(this), options);
    },
    /** @param {unknown} keyframes @param {unknown} [options] */
    animate(keyframes, options = undefined) {
      return animations().animate(idOf(this), keyframes, options);
    },
    /** @param {{ subtree?: boolean }} [options] */
    getAnimations(options = undefined) {
      const id = idOf(this);
      return animations().getAnimations((each) => (options?.subtree ? contains(id, each) : each === id));
    },
    requestFullscreen() {
      return require('../rendering/fullscreen.js').requestFullscreen(idOf(this));
    },
    /** @param {number} pointerId */
    setPointerCapture(pointerId) {
      pointer().capture(idOf(this), pointerId);
    },
    /** @param {number} pointerId */
    releasePointerCapture(pointerId) {
      pointer().release(idOf(this), pointerId);
    },
    /** @param {number} pointerId */
    hasPointerCapture(pointerId) {
      return pointer().hasCapture(idOf(this), pointerId);
    },
  },
];

const HTML_ELEMENT = [
  ...measures('offsetLeft offsetTop offsetWidth offsetHeight', (element) => geometry().offsets(element)),
  {
    get offsetParent() {
      return wrapOrNull(geometry().offsetParent(idOf(this)));
    },
  },
];

const sheetListOf = oncePerNode((id) => sheets().sheetListOf(id));

/** https://dom.spec.whatwg.org/#documentorshadowroot */
const ROOT = {
  get styleSheets() {
    return sheetListOf(this);
  },
  get adoptedStyleSheets() {
    return sheets().adoptedSheetsOf(idOf(this));
  },
  set adoptedStyleSheets(given) {
    sheets().setAdoptedSheets(idOf(this), given);
  },
  get activeElement() {
    return wrapOrNull(require('../controls/focus.js').activeElementOf(idOf(this)));
  },
  get fullscreenElement() {
    return wrapOrNull(require('../rendering/fullscreen.js').fullscreenElementOf(idOf(this)));
  },
  /** @param {number} x @param {number} y */
  elementFromPoint(x, y) {
    return wrapOrNull(geometry().elementsFromPoint(idOf(this), +x, +y)[0]);
  },
  /** @param {number} x @param {number} y */
  elementsFromPoint(x, y) {
    return geometry().elementsFromPoint(idOf(this), +x, +y).map(wrap);
  },
  getAnimations() {
    return animations().getAnimations((each) => contains(idOf(this), each));
  },
  /** @returns {object | null} */
  getSelection() {
    return isInPage(idOf(this)) ? hooks.editing(idOf(this)).selection() : null;
  },
};

/** @param {object} document @returns {any} null for a document with no window, in which no command works */
const commandsOf = (document) => (isInPage(idOf(document)) ? hooks.editing(idOf(document)).commands() : null);

/** @param {string} name @param {unknown} fallback */
const commandQuery = (name, fallback) => ({
  /** @param {string} command */
  [name](command) {
    return commandsOf(this)?.[name](`${command}`) ?? fallback;
  },
});

const EDITING = [
  ...['Enabled', 'Indeterm', 'State', 'Supported'].map((question) => commandQuery(`queryCommand${question}`, false)),
  commandQuery('queryCommandValue', ''),
  {
    /** @param {string} command */
    execCommand(command, _showsInterface = false, value = '') {
      return commandsOf(this)?.execCommand(`${command}`, `${value}`) ?? false;
    },
    get designMode() {
      return isInDesignMode(idOf(this)) ? 'on' : 'off';
    },
    set designMode(mode) {
      const word = `${mode}`.toLowerCase();
      if (isInPage(idOf(this)) && /^(on|off)$/.test(word)) hooks.editing(idOf(this)).switchDesignMode(word === 'on');
    },
    /** @param {number} x @param {number} y @param {{ shadowRoots?: object[] }} [options] @returns {object | null} */
    caretPositionFromPoint(x, y, options = undefined) {
      const roots = Array.from(options?.shadowRoots ?? [], idOf);
      return isInPage(idOf(this)) ? hooks.editing(idOf(this)).pointing().caretPositionFromPoint(+x, +y, roots) : null;
    },
    /** @returns {object | null} */
    caretRangeFromPoint(x = 0, y = 0) {
      return isInPage(idOf(this))
        ? hooks
            .editing(idOf(this))
            .pointing()
            .caretRangeFromPoint(x | 0, y | 0)
        : null;
    },
  },
];

const DOCUMENT = {
  get scrollingElement() {
    return wrapOrNull(geometry().scrollingElementOf(idOf(this)));
  },
  get timeline() {
    return animations().pageTimeline;
  },
  get fullscreenEnabled() {
    return true;
  },
  exitFullscreen() {
    return require('../rendering/fullscreen.js').exitFullscreen();
  },
};

module.exports = { DOCUMENT, EDITING, ELEMENT, HTML_ELEMENT, ROOT };
