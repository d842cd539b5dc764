'use strict';
// https://html.spec.whatwg.org/#htmlelement

const { defineEventHandlers } = require('#web/events.js');
const { defineInterface } = require('#web/webidl.js');
const { domError, include, toText } = require('../base/idl.js');
const { GLOBAL_EVENTS, forwardHandlersToWindow } = require('../events/handlers.js');
const { Element } = require('../nodes/element.js');
const { reflect } = require('../nodes/reflect.js');
const { HTML_ELEMENT } = require('../nodes/rendering-mixins.js');
const { keywordAttribute, removeAttribute, setAttribute } = require('../tree/attributes.js');
const { replaceAll, replaceUnwatchedText } = require('../tree/mutations.js');
const { editingHost } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { HTML, idOf, oncePerNode, wrapOrNull } = require('../tree/wrappers.js');

const EDITABILITIES = ['inherit', 'true', 'false', 'plaintext-only'];

const datasetOf = oncePerNode((id) => require('../nodes/dataset.js').dataset(id));
const styleOf = oncePerNode((id) => require('../style/declaration.js').inlineStyle(id));

const HTMLOrSVGElement = {
  get dataset() {
    return datasetOf(this);
  },

  /** @returns {object} */
  get style() {
    return styleOf(this);
  },

  set style(text) {
    styleOf(this).cssText = toText(text);
  },

  /** @returns {number} */
  get tabIndex() {
    return require('../controls/focus.js').tabIndexOf(idOf(this));
  },

  set tabIndex(index) {
    setAttribute(idOf(this), 'tabindex', `${index | 0}`);
  },

  /** @param {{ preventScroll?: boolean }} [options] */
  focus(options = undefined) {
    require('../controls/focus.js').focusByScript(idOf(this), !options?.preventScroll);
  },

  blur() {
    if (tree.matches(idOf(this), ':focus')) require('../controls/focus.js').moveFocus(0);
  },
};

/** For an attribute that is on unless the nearest valid one says otherwise. @type {(element: object, name: string, on: string, off: string) => boolean} */
function isInheritedOn(element, name, on, off) {
  const nearest = tree.closest(idOf(element), `[${name}=""], [${name}=${on} i], [${name}=${off} i]`);
  return !nearest || !tree.matches(nearest, `[${name}=${off} i]`);
}

class HTMLElement extends Element {
  /** @returns {string} */
  get innerText() {
    return require('../style/inner-text.js').innerText(idOf(this));
  }

  set innerText(text) {
    const id = idOf(this);
    const lines = toText(text);
    if (!lines.includes('\n') && !lines.includes('\r') && replaceUnwatchedText(id, lines, false)) return;
    const document = tree.documentOf(id);
    const fragment = tree.createFragment(document);
    for (const [index, line] of lines.split(/\r\n|[\r\n]/).entries()) {
      if (index > 0) tree.insert(fragment, tree.createElement(document, HTML, '', 'br'), 0);
      if (line) tree.insert(fragment, tree.createText(document, line), 0);
    }
    replaceAll(id, fragment);
  }

  get contentEditable() {
    return tree.getAttribute(idOf(this), 'contenteditable') === ''
      ? 'true'
      : keywordAttribute(idOf(this), 'contenteditable', EDITABILITIES);
  }

  set contentEditable(given) {
    const keyword = `${given}`.toLowerCase();
    const problem = `The value provided ('${given}') is not one of 'true', 'false', 'plaintext-only', or 'inherit'.`;
    if (!EDITABILITIES.includes(keyword)) throw domError('SyntaxError', 'HTMLElement.contentEditable', problem);
    if (keyword === 'inherit') removeAttribute(idOf(this), 'contenteditable');
    else setAttribute(idOf(this), 'contenteditable', keyword);
  }

  get isContentEditable() {
    return editingHost(idOf(this)) !== 0;
  }

  /** @returns {object} */
  attachInternals() {
    return require('../controls/element-internals.js').attachInternals(idOf(this));
  }

  get popover() {
    const given = tree.getAttribute(idOf(this), 'popover');
    return given === null ? null : ['auto', 'hint'].includes(given || 'auto') ? given || 'auto' : 'manual';
  }

  set popover(kind) {
    if (kind === null) removeAttribute(idOf(this), 'popover');
    else setAttribute(idOf(this), 'popover', `${kind}`);
  }

  showPopover() {
    require('./overlays.js').setPopover(idOf(this), true, 'HTMLElement.showPopover');
  }

  hidePopover() {
    require('./overlays.js').setPopover(idOf(this), false, 'HTMLElement.hidePopover');
  }

  /** @param {boolean} [force] @returns {boolean} */
  togglePopover(force = undefined) {
    return require('./overlays.js').setPopover(idOf(this), typeof force === 'boolean' ? force : undefined);
  }

  get draggable() {
    return tree.matches(idOf(this), '[draggable=true i], :is(img, a[href]):not([draggable=false i])');
  }

  set draggable(isDraggable) {
    setAttribute(idOf(this), 'draggable', `${!!isDraggable}`);
  }

  get spellcheck() {
    return isInheritedOn(this, 'spellcheck', 'true', 'false');
  }

  set spellcheck(isOn) {
    setAttribute(idOf(this), 'spellcheck', `${!!isOn}`);
  }

  get translate() {
    return isInheritedOn(this, 'translate', 'yes', 'no');
  }

  set translate(isOn) {
    setAttribute(idOf(this), 'translate', isOn ? 'yes' : 'no');
  }

  click() {
    require('./activation.js').simulateClick(idOf(this), false);
  }
}

class SVGElement extends Element {
  /** @returns {object} */
  get className() {
    return require('./svg-attributes.js').attributeObject(this, 'class', 'string');
  }

  /** @returns {object | null} */
  get ownerSVGElement() {
    return wrapOrNull(
      tree
        .inclusiveAncestors(idOf(this))
        .slice(1)
        .find((each) => tree.kindOf(each) === '#svg') ?? 0,
    );
  }
}

include(HTMLElement, ...HTML_ELEMENT);

for (const Class of [HTMLElement, SVGElement]) {
  include(Class, HTMLOrSVGElement);
  defineInterface(Class);
  defineEventHandlers(Class.prototype, GLOBAL_EVENTS);
  reflect(Class, 'autofocus:flag nonce');
}
reflect(HTMLElement, 'title lang dir:keyword:|ltr|rtl|auto hidden:flag inert:flag accessKey inputMode');
reflect(HTMLElement, 'enterKeyHint:keyword:|enter|done|go|next|previous|search|send');

class HTMLUnknownElement extends HTMLElement {}
class HTMLBodyElement extends HTMLElement {}

for (const Class of [HTMLUnknownElement, HTMLBodyElement]) defineInterface(Class);
forwardHandlersToWindow(HTMLBodyElement);

module.exports = { HTMLBodyElement, HTMLElement, HTMLUnknownElement, SVGElement };
