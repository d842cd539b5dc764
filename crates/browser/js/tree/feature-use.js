'use strict';
// Hover, focus, the selection, validity and animations cost time or frames to follow. So each is followed only once a
// script or a style sheet has a word without which the page could not observe it.

const hooks = require('../base/hooks.js');
const { shared } = require('../base/shared.js');
const { mentions } = require('../style/cascade.native');

const KEYWORDS = {
  hover: ':hover mouseover mouseout mouseenter mouseleave pointerover pointerout pointerenter pointerleave',
  focus: ':focus activeElement blur focusout',
  selection: 'getSelection selectionchange selectstart execCommand',
  animation: 'animation transition',
  validity: ':valid :invalid :user-valid :user-invalid :in-range :out-of-range',
};
/** @type {Record<string, true | (() => void) | undefined>} True once a page can observe it, or the waiting callback. */
const observable = shared('observable', () => ({}));
let mayAnimate = false;

/** @param {'hover' | 'focus'} feature @param {() => void} callback */
function whenObservable(feature, callback) {
  if (observable[feature] === true) callback();
  else observable[feature] = callback;
}

/** @param {'selection' | 'select'} feature The second stands for a listener of the `select` event. */
const isObservable = (feature) => observable[feature] === true;

/** @param {string} type */
function noteListener(type) {
  if (type === 'select') observable.select = true;
  else noteInteraction(type);
}

/** @param {string} text A script, a style sheet, or the type of a listener. */
function noteInteraction(text) {
  const found = mentions(text, [KEYWORDS.hover, KEYWORDS.focus, KEYWORDS.selection]);
  for (const feature of ['hover', 'focus', 'selection'].filter((_, index) => found[index])) {
    const waiting = observable[feature];
    observable[feature] = true;
    if (typeof waiting === 'function') waiting();
  }
}

/** @param {string} text A script or a style sheet. */
function noteSource(text) {
  const [animation, validity] = mentions(text, [KEYWORDS.animation, KEYWORDS.validity]);
  noteInteraction(text);
  if (validity) hooks.enableValiditySelectors();
  if (!animation || mayAnimate) return;
  mayAnimate = true;
  hooks.enableCssAnimations();
}

module.exports = { isObservable, noteListener, noteSource, whenObservable };
