'use strict';
// Handlers written as attributes: https://html.spec.whatwg.org/#event-handler-content-attributes

const { getEventHandler, setEventHandler } = require('#web/events.js');
const { apply } = require('#web/intrinsics.js');
const { compileFunction, reportException } = require('#web/runtime.native');
const { splitTokens } = require('../base/idl.js');
const { pageOf } = require('../tree/page.js');
const { formOwner } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const { noteWrapper } = require('./handlers.native');

/** The events that elements, documents and the window all have a handler for. */
const GLOBAL_EVENTS = splitTokens(`
  abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforetoggle blur cancel
  canplay canplaythrough change click close contextmenu copy cuechange cut dblclick drag dragend dragenter dragleave
  dragover dragstart drop durationchange emptied ended error focus formdata fullscreenchange fullscreenerror gotpointercapture input invalid keydown
  keypress keyup load loadeddata loadedmetadata loadstart lostpointercapture mousedown mouseenter mouseleave
  mousemove mouseout mouseover mouseup mousewheel paste pause play playing pointercancel pointerdown pointerenter pointerleave
  pointermove pointerout pointerover pointerup progress ratechange reset resize scroll scrollend seeked seeking
  select selectionchange selectstart slotchange stalled submit suspend timeupdate toggle transitioncancel
  transitionend transitionrun transitionstart volumechange waiting wheel`);

const WINDOW_EVENTS = splitTokens(`
  afterprint beforeprint beforeunload hashchange languagechange message messageerror offline online pagehide
  pageshow popstate rejectionhandled storage unhandledrejection unload`);

/** The body's handlers for these belong to the window. */
const BODY_EVENTS = [...WINDOW_EVENTS, 'blur', 'error', 'focus', 'load', 'resize', 'scroll'];

/**
 * @param {number} element
 * @param {string} name
 * @param {string | null} source
 */
function handlerAttributeChanged(element, name, source) {
  const type = name.slice(2);
  if (pageOf(element)?.runsScripts === false) return;
  if (tree.kindOf(element) === 'body' && BODY_EVENTS.includes(type)) {
    if (tree.documentOf(element) !== PAGE) return;
    const parameters = type === 'error' ? ['event', 'source', 'lineno', 'colno', 'error'] : ['event'];
    setEventHandler(
      globalThis,
      type,
      null,
      source === null ? null : () => compile(element, name, parameters, source, []),
    );
  } else if (GLOBAL_EVENTS.includes(type) || type === 'focusin' || type === 'focusout') {
    setEventHandler(
      wrap(element),
      type,
      null,
      source === null ? null : () => compile(element, name, ['event'], source, scopesOf(element)),
    );
  }
}

/** @param {number} element */
function adoptHandlerAttributes(element) {
  for (const name of tree.attributeNames(element)) {
    if (name.startsWith('on')) handlerAttributeChanged(element, name, tree.getAttribute(element, name));
  }
}

/** @type {Set<string>} The attributes of the parser's body that have become handlers. */
const adoptedFromBody = new Set();

/**
 * The window's handlers cannot wait for the body's wrapper. A second `<body>` tag may add more of them.
 * @param {number} body
 */
function adoptBodyHandlers(body) {
  for (const name of tree.attributeNames(body)) {
    if (!name.startsWith('on') || adoptedFromBody.has(name)) continue;
    adoptedFromBody.add(name);
    wrap(body);
    handlerAttributeChanged(body, name, tree.getAttribute(body, name));
  }
}

/** @param {number} element */
function scopesOf(element) {
  const form = tree.matches(element, 'button, fieldset, input, object, output, select, textarea')
    ? formOwner(element)
    : 0;
  return [tree.documentOf(element), form, element].filter(Boolean).map(wrap);
}

let compiled = 0;

/**
 * @param {number} element
 * @param {string} name
 * @param {string[]} parameters
 * @param {string} body
 * @param {object[]} scopes Whose properties the body sees as variables, outermost first.
 * @returns {Function | null}
 */
function compile(element, name, parameters, body, scopes) {
  try {
    const file = `${name}-attribute-${++compiled}`;
    noteWrapper(`${file}-body`, 1, element, name);
    noteWrapper(file, 2, element, name);
    // Parsed alone first, so that a stray brace is an error and cannot close the function around it.
    compileFunction(`${file}-body`, body, parameters);
    const opening = scopes.map((_, index) => `with (this[${index}]) `).join('');
    return apply(
      compileFunction(file, `${opening}return function ${name}(${parameters}) {\n${body}\n}`, []),
      scopes,
      [],
    );
  } catch (error) {
    reportException(error);
    return null;
  }
}

/** @param {Function} Body */
function forwardHandlersToWindow(Body) {
  for (const type of BODY_EVENTS) {
    Object.defineProperty(Body.prototype, `on${type}`, {
      get: () => getEventHandler(globalThis, type),
      set: (handler) => {
        setEventHandler(globalThis, type, handler);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** @type {import('../tree/element-steps.js').ElementSteps} Of `body`. */
const steps = { inserted: adoptBodyHandlers };

module.exports = {
  GLOBAL_EVENTS,
  WINDOW_EVENTS,
  adoptHandlerAttributes,
  forwardHandlersToWindow,
  handlerAttributeChanged,
  steps,
};
