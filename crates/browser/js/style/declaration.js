'use strict';
// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface

const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { illegalInvocation, toText } = require('../base/idl.js');
const { makeIterable, toIndex } = require('../base/indexed.js');
const { setAttribute } = require('../tree/attributes.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const native = require('./sheets.native');

/**
 * Where a CSSStyleDeclaration reads and writes its declarations.
 * @typedef {object} DeclarationStore
 * @property {() => string[]} names
 * @property {(name: string) => string} value
 * @property {(name: string) => boolean} isImportant
 * @property {() => string} text
 * @property {(name: string, value: string, isImportant: boolean) => void} declare An empty value removes.
 * @property {(text: string) => void} replace
 * @property {() => object} [rule]
 */

/** @type {WeakMap<object, DeclarationStore>} */
const stores = new WeakMap();

/** @param {object} style */
const storeOf = (style) => stores.get(style) ?? illegalInvocation();

/** @param {unknown} given */
function toPropertyName(given) {
  const name = `${given}`;
  return name.startsWith('--') ? name : name.toLowerCase();
}

class CSSStyleDeclaration {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'CSSStyleDeclaration');
  }

  get cssText() {
    return storeOf(this).text();
  }

  set cssText(text) {
    storeOf(this).replace(toText(text));
  }

  get length() {
    return storeOf(this).names().length;
  }

  get parentRule() {
    return storeOf(this).rule?.() ?? null;
  }

  /** @param {number} index */
  item(index) {
    return storeOf(this).names()[index >>> 0] ?? '';
  }

  /** @param {string} name */
  getPropertyValue(name) {
    return storeOf(this).value(toPropertyName(name));
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    return storeOf(this).isImportant(toPropertyName(name)) ? 'important' : '';
  }

  /** @param {string} name @param {string | null} value */
  setProperty(name, value, priority = '') {
    requireArguments(arguments.length, 2, 'CSSStyleDeclaration.setProperty');
    priority = toText(priority).toLowerCase();
    if (priority === '' || priority === 'important')
      storeOf(this).declare(toPropertyName(name), toText(value), !!priority);
  }

  /** @param {string} name */
  removeProperty(name) {
    const value = storeOf(this).value(toPropertyName(name));
    storeOf(this).declare(toPropertyName(name), '', false);
    return value;
  }
}
defineInterface(CSSStyleDeclaration);
makeIterable(CSSStyleDeclaration, false);

/** @type {Map<string | symbol, string | null>} */
const propertiesByKey = new Map();

/**
 * @param {string | symbol} key Such as `fontSize` or `font-size`.
 * @returns {string | null} the CSS property that it stands for
 */
function propertyFor(key) {
  if (typeof key !== 'string' || key.startsWith('--')) return null;
  if (!propertiesByKey.has(key)) {
    const name = key === 'cssFloat' ? 'float' : key.replace(/^webkit|[A-Z]/g, (start) => `-${start.toLowerCase()}`);
    propertiesByKey.set(key, native.isProperty(name) ? name : null);
  }
  return propertiesByKey.get(key) ?? null;
}

/**
 * A proxy stands in for an accessor for each of hundreds of properties.
 * @param {DeclarationStore} store
 */
function createDeclaration(store) {
  const style = new Proxy(new CSSStyleDeclaration(internal), {
    get(target, key, receiver) {
      const name = propertyFor(key);
      if (name) return store.value(name);
      return toIndex(key) < 0 ? Reflect.get(target, key, receiver) : store.names()[toIndex(key)];
    },
    set(target, key, value, receiver) {
      const name = propertyFor(key);
      if (!name) return Reflect.set(target, key, value, receiver);
      store.declare(name, toText(value), false);
      return true;
    },
    has: (target, key) => key in target || propertyFor(key) !== null,
  });
  stores.set(style, store);
  return style;
}

/** @param {() => import('./sheets.native').Source} source */
const readers = (source) => ({
  names: () => native.declaredNames(source()),
  value: (/** @type {string} */ name) => native.declaredValue(source(), name),
  isImportant: (/** @type {string} */ name) => native.isImportant(source(), name),
  text: () => native.declaredText(source()),
});

/** @param {number} element Its `style` attribute is the only store. */
function inlineStyle(element) {
  const source = () => tree.getAttribute(element, 'style') ?? '';
  return createDeclaration({
    ...readers(source),
    declare(name, value, isImportant) {
      const text = native.declare(source(), name, value, isImportant);
      if (text !== undefined) setAttribute(element, 'style', text);
    },
    replace: (text) => setAttribute(element, 'style', native.declaredText(text)),
  });
}

/** @param {number} rule @param {() => object} wrapRule */
function ruleStyle(rule, wrapRule) {
  return createDeclaration({
    ...readers(() => rule),
    declare(name, value, isImportant) {
      native.declare(rule, name, value, isImportant);
      noteSource(name);
      edits.markDirty();
    },
    replace(text) {
      native.replaceDeclarations(rule, text);
      noteSource(text);
      edits.markDirty();
    },
    rule: wrapRule,
  });
}

module.exports = { CSSStyleDeclaration, createDeclaration, inlineStyle, ruleStyle };
