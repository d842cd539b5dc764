'use strict';
// https://dom.spec.whatwg.org/#interface-domtokenlist

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domError, illegalInvocation, splitTokens } = require('../base/idl.js');
const { indexedTraps, makeIterable, showAsList } = require('../base/indexed.js');
const { hasAttribute, setAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');

/** @type {WeakMap<object, [element: number, attribute: string]>} */
const places = new WeakMap();

/** @param {object} list */
const placeOf = (list) => places.get(list) ?? illegalInvocation();

/** @param {object} list */
function textOf(list) {
  return tree.getAttribute(...placeOf(list)) ?? '';
}

/** @param {object} list */
function tokensOf(list) {
  return [...new Set(splitTokens(textOf(list)))];
}

/**
 * @param {object} list
 * @param {string[]} tokens
 */
function store(list, tokens) {
  if (tokens.length > 0 || hasAttribute(...placeOf(list)))
    setAttribute(...placeOf(list), [...new Set(tokens)].join(' '));
}

/**
 * @param {unknown} given
 * @param {string} method
 */
function toToken(given, method) {
  const token = `${given}`;
  if (!token) throw domError('SyntaxError', `DOMTokenList.${method}`, 'The token provided must not be empty.');
  if (splitTokens(token)[0] !== token) {
    const problem = `The token provided ('${token}') contains HTML space characters, which are not valid in tokens.`;
    throw domError('InvalidCharacterError', `DOMTokenList.${method}`, problem);
  }
  return token;
}

class DOMTokenList {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'DOMTokenList');
  }

  get length() {
    return tokensOf(this).length;
  }

  get value() {
    return textOf(this);
  }

  set value(value) {
    setAttribute(...placeOf(this), `${value}`);
  }

  /** @param {number} index */
  item(index) {
    return tokensOf(this)[index >>> 0] ?? null;
  }

  /** @param {string} token */
  contains(token) {
    return tokensOf(this).includes(`${token}`);
  }

  /** @param {...string} tokens */
  add(...tokens) {
    const added = tokens.map((token) => toToken(token, 'add'));
    store(this, [...tokensOf(this), ...added]);
  }

  /** @param {...string} tokens */
  remove(...tokens) {
    const removed = tokens.map((token) => toToken(token, 'remove'));
    store(
      this,
      tokensOf(this).filter((token) => !removed.includes(token)),
    );
  }

  /**
   * @param {string} token
   * @param {boolean} [force]
   */
  toggle(token, force = undefined) {
    token = toToken(token, 'toggle');
    const tokens = tokensOf(this);
    const present = tokens.includes(token);
    const wanted = force === undefined ? !present : !!force;
    if (wanted !== present) store(this, wanted ? [...tokens, token] : tokens.filter((each) => each !== token));
    return wanted;
  }

  /**
   * @param {string} token
   * @param {string} replacement
   */
  replace(token, replacement) {
    token = toToken(token, 'replace');
    replacement = toToken(replacement, 'replace');
    const tokens = tokensOf(this);
    if (!tokens.includes(token)) return false;
    store(this, tokens.with(tokens.indexOf(token), replacement));
    return true;
  }

  toString() {
    return textOf(this);
  }
}

defineInterface(DOMTokenList);
makeIterable(DOMTokenList, true);
showAsList(DOMTokenList);

/**
 * @param {number} element
 * @param {string} attribute
 */
function tokenList(element, attribute) {
  /** @type {DOMTokenList} */
  const list = new Proxy(
    new DOMTokenList(internal),
    indexedTraps({ length: () => tokensOf(list).length, item: (index) => tokensOf(list)[index] }),
  );
  places.set(list, [element, attribute]);
  return list;
}

module.exports = { DOMTokenList, tokenList };
