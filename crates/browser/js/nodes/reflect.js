'use strict';
// Properties that mirror an attribute: https://html.spec.whatwg.org/#reflect

const { hasAttribute, removeAttribute, setAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { idOf, oncePerNode } = require('../tree/wrappers.js');

/**
 * @typedef {object} Mirror
 * @property {(element: object) => unknown} get
 * @property {(id: number, value: unknown) => void} [set] Storing the value as text, unless given.
 */

/** @type {Record<string, (attribute: string, detail: string) => Mirror>} */
const MIRRORS = {
  text: (attribute) => ({ get: (element) => tree.getAttribute(idOf(element), attribute) ?? '' }),
  nullable: (attribute) => ({
    get: (element) => tree.getAttribute(idOf(element), attribute),
    set: (id, value) => (value == null ? removeAttribute(id, attribute) : setAttribute(id, attribute, `${value}`)),
  }),
  flag: (attribute) => ({
    get: (element) => hasAttribute(idOf(element), attribute),
    set: (id, value) => setBooleanAttribute(id, attribute, !!value),
  }),
  integer: (attribute, fallback = '0') => ({
    get: (element) => integerAttribute(idOf(element), attribute) ?? Number(fallback),
    set: (id, value) => setAttribute(id, attribute, `${Number(value) | 0}`),
  }),
  url: (attribute) => ({
    get(element) {
      const value = tree.getAttribute(idOf(element), attribute);
      return value === null ? '' : (require('../navigation/navigate.js').resolveUrl(value) ?? value);
    },
  }),
  keyword: (attribute, keywords) => ({
    get: (element) => keywordAttribute(idOf(element), attribute, keywords.split('|')),
  }),
  tokens: (attribute) => ({ get: oncePerNode((id) => require('./token-list.js').tokenList(id, attribute)) }),
};

/**
 * @param {number} id
 * @param {string} attribute
 */
function integerAttribute(id, attribute) {
  const value = parseInt(tree.getAttribute(id, attribute) ?? '', 10);
  return value === (value | 0) ? value | 0 : null;
}

/**
 * @param {number} id
 * @param {string} attribute
 * @param {readonly string[]} keywords The first is the default.
 */
function keywordAttribute(id, attribute, keywords) {
  const value = tree.getAttribute(id, attribute)?.toLowerCase() ?? '';
  return keywords.includes(value) ? value : keywords[0];
}

/**
 * @param {Function} Class
 * @param {string} properties Separated by spaces, each `property[=attribute][:kind[:detail]]`. The attribute is the
 *   property's name in lower case unless given, and the kind is `text`. The detail is an integer's default, or the
 *   keywords.
 */
function reflect(Class, properties) {
  for (const description of properties.split(' ')) {
    const [names, kind = 'text', detail] = description.split(':');
    const [property, attribute = property.toLowerCase()] = names.split('=');
    /** @type {Mirror | undefined} Most are never used, so each is made on demand. */
    let mirror;
    Object.defineProperty(Class.prototype, property, {
      get() {
        return (mirror ??= MIRRORS[kind](attribute, detail)).get(this);
      },
      set(value) {
        mirror ??= MIRRORS[kind](attribute, detail);
        if (mirror.set) mirror.set(idOf(this), value);
        else setAttribute(idOf(this), attribute, `${value}`);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { integerAttribute, keywordAttribute, reflect };
