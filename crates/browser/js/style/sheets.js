'use strict';
// https://drafts.csswg.org/cssom/#css-style-sheets

const { promiseReject, promiseResolve } = require('#web/intrinsics.js');
const { defineInterface, internal, requireInternal, toSequence } = require('#web/webidl.js');
const { domError, domException, include } = require('../base/idl.js');
const { defineList } = require('../base/indexed.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { nodeTable, wrapOrNull } = require('../tree/wrappers.js');
const { HasMedia, HasRules, bindRule, ruleOf, wrapRule } = require('./rules.js');
const native = require('./sheets.native');

/** @type {Map<number, number>} The element of each sheet that a script has seen. */
const owners = new Map();
/** @type {Set<number>} */
const constructed = new Set();
/** @type {Map<number, object[]>} By document or shadow root. */
const adoptedLists = nodeTable();

const StyleSheetList = defineList('StyleSheetList');

class StyleSheet {
  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    requireInternal(key, 'StyleSheet');
    bindRule(this, id);
  }

  get type() {
    return 'text/css';
  }

  get ownerNode() {
    const owner = owners.get(ruleOf(this)) ?? 0;
    return wrapOrNull(owner && native.sheetOf(owner) === ruleOf(this) ? owner : 0);
  }

  get href() {
    const owner = owners.get(ruleOf(this));
    const href = owner && tree.kindOf(owner) === 'link' ? tree.getAttribute(owner, 'href') : null;
    return href && resolveUrl(href);
  }

  get disabled() {
    return native.isDisabled(ruleOf(this));
  }

  set disabled(isDisabled) {
    native.setDisabled(ruleOf(this), !!isDisabled);
    edits.markDirty();
  }
}

class CSSStyleSheet extends StyleSheet {
  /** @param {any} [options] Or the internal key, to wrap the sheet `id`. */
  constructor(options = undefined, id = 0) {
    super(internal, options === internal ? id : (id = native.createSheet()));
    if (options === internal) return;
    constructed.add(id);
    native.setPrelude(id, `${options?.media ?? ''}`);
    native.setDisabled(id, !!options?.disabled);
  }

  get rules() {
    return Reflect.get(this, 'cssRules');
  }

  /** @param {string} text */
  replace(text) {
    try {
      replaceRules(this, `${text}`, 'replace');
      return promiseResolve(this);
    } catch (error) {
      return promiseReject(error);
    }
  }

  /** @param {string} text */
  replaceSync(text) {
    replaceRules(this, `${text}`, 'replaceSync');
  }
}
include(StyleSheet, HasMedia);
include(CSSStyleSheet, HasRules);
defineInterface(StyleSheet);
defineInterface(CSSStyleSheet);

/** @param {object} sheet @param {string} text @param {string} method */
function replaceRules(sheet, text, method) {
  if (!constructed.has(ruleOf(sheet))) {
    throw domError(
      'NotAllowedError',
      `CSSStyleSheet.${method}`,
      `Can't call ${method} on non-constructed CSSStyleSheets.`,
    );
  }
  native.replaceSheet(ruleOf(sheet), text);
  noteSource(text);
  edits.markDirty();
}

/** @param {number} element */
function sheetOf(element) {
  const id = native.sheetOf(element);
  if (id === undefined) return null;
  owners.set(id, element);
  return wrapRule(id);
}

/** @param {number} root */
function sheetListOf(root) {
  return new StyleSheetList(internal, () => tree.queryAll(root, 'style, link').map(sheetOf).filter(Boolean));
}

/** @param {unknown} sheet */
function checkAdoptable(sheet) {
  if (!(sheet instanceof CSSStyleSheet)) throw new TypeError("Failed to convert value to 'CSSStyleSheet'.");
  if (!constructed.has(ruleOf(sheet)))
    throw domException('NotAllowedError', "Can't adopt non-constructed stylesheets.");
}

/** @param {number} root @returns {object[]} an array whose changes take effect */
function adoptedSheetsOf(root) {
  /** @type {object[]} */
  const list =
    adoptedLists.get(root) ??
    new Proxy(/** @type {object[]} */ ([]), {
      set(sheets, key, value) {
        if (key !== 'length') checkAdoptable(value);
        Reflect.set(sheets, key, value);
        native.adoptSheets(root, sheets.filter(Boolean).map(ruleOf));
        edits.markDirty();
        return true;
      },
    });
  adoptedLists.set(root, list);
  return list;
}

/** @param {number} root @param {Iterable<object>} given */
function setAdoptedSheets(root, given) {
  const sheets = toSequence(given, 'Document.adoptedStyleSheets');
  sheets.forEach(checkAdoptable);
  adoptedSheetsOf(root).splice(0, Infinity, ...sheets);
}

module.exports = { CSSStyleSheet, StyleSheet, StyleSheetList, adoptedSheetsOf, setAdoptedSheets, sheetListOf, sheetOf };
