'use strict';
// Elements outside forms and tables that do a little more than reflect their attributes.

const { URL } = require('#web/url.js');
const { defineInterface } = require('#web/webidl.js');
const { URL_PARTS } = require('../base/constants.js');
const { include } = require('../base/idl.js');
const { reflect } = require('../nodes/reflect.js');
const { hasAttribute, setAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const { replaceAllWithText } = require('../tree/mutations.js');
const { baseUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { idOf, wrap } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

const ChildText = {
  get text() {
    return tree.text(idOf(this));
  },

  set text(text) {
    replaceAllWithText(idOf(this), `${text}`);
  },
};

/** @param {object} link */
function urlOf(link) {
  const href = tree.getAttribute(idOf(link), 'href');
  return href !== null && URL.canParse(href, baseUrl()) ? new URL(href, baseUrl()) : null;
}

class HTMLAnchorElement extends HTMLElement {
  get origin() {
    return urlOf(this)?.origin ?? '';
  }

  toString() {
    return urlOf(this)?.href ?? tree.getAttribute(idOf(this), 'href') ?? '';
  }
}

for (const part of URL_PARTS) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() {
      return urlOf(this)?.[part] ?? (part === 'protocol' ? ':' : '');
    },
    set(value) {
      const url = urlOf(this);
      if (!url) return;
      url[part] = value;
      setAttribute(idOf(this), 'href', url.href);
    },
    configurable: true,
  });
}

class HTMLScriptElement extends HTMLElement {
  /** @returns {boolean} */
  get async() {
    return require('../loading/scripts.js').asyncByDefault.has(idOf(this)) || hasAttribute(idOf(this), 'async');
  }

  set async(value) {
    require('../loading/scripts.js').asyncByDefault.delete(idOf(this));
    setBooleanAttribute(idOf(this), 'async', !!value);
  }

  /** @param {string} type */
  static supports(type) {
    return type === 'classic' || type === 'module' || type === 'importmap';
  }
}

class HTMLTemplateElement extends HTMLElement {
  get content() {
    return wrap(tree.templateContents(idOf(this)));
  }
}

class HTMLTitleElement extends HTMLElement {}

/**
 * @param {object} element
 * @param {string} attribute
 * @param {number} fallback
 */
function numberAttribute(element, attribute, fallback) {
  const value = parseFloat(tree.getAttribute(idOf(element), attribute) ?? '');
  return Number.isFinite(value) ? value : fallback;
}

/**
 * @param {object} element
 * @param {string} attribute
 * @param {unknown} value
 */
function setNumberAttribute(element, attribute, value) {
  const number = Number(value);
  if (!Number.isFinite(number)) {
    const failure = `Failed to set the '${attribute}' property on '${element.constructor.name}'`;
    throw new TypeError(`${failure}: The provided double value is non-finite.`);
  }
  setAttribute(idOf(element), attribute, `${number}`);
}

class HTMLProgressElement extends HTMLElement {
  get max() {
    const max = numberAttribute(this, 'max', 1);
    return max > 0 ? max : 1;
  }

  set max(max) {
    if (!(max <= 0)) setNumberAttribute(this, 'max', max);
  }

  get value() {
    return Math.max(0, Math.min(numberAttribute(this, 'value', 0), this.max));
  }

  set value(value) {
    setNumberAttribute(this, 'value', value);
  }

  get position() {
    return hasAttribute(idOf(this), 'value') ? this.value / this.max : -1;
  }
}

class HTMLMeterElement extends HTMLElement {
  get min() {
    return numberAttribute(this, 'min', 0);
  }

  set min(min) {
    setNumberAttribute(this, 'min', min);
  }

  get max() {
    return Math.max(this.min, numberAttribute(this, 'max', 1));
  }

  set max(max) {
    setNumberAttribute(this, 'max', max);
  }

  get value() {
    return Math.max(this.min, Math.min(numberAttribute(this, 'value', 0), this.max));
  }

  set value(value) {
    setNumberAttribute(this, 'value', value);
  }
}

for (const Class of [HTMLAnchorElement, HTMLScriptElement, HTMLTitleElement]) include(Class, ChildText);
reflect(HTMLAnchorElement, 'href:url target download rel relList=rel:tokens hreflang type name');
reflect(HTMLScriptElement, 'src:url type defer:flag noModule:flag charset integrity crossOrigin:nullable');

module.exports = {
  HTMLAnchorElement,
  HTMLMeterElement,
  HTMLProgressElement,
  HTMLScriptElement,
  HTMLTemplateElement,
  HTMLTitleElement,
};
for (const Class of Object.values(module.exports)) defineInterface(Class);
