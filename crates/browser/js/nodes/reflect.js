'use strict';
// Properties that mirror an attribute: https://html.spec.whatwg.org/#reflect

const {
  hasAttribute,
  integerAttribute,
  keywordAttribute,
  removeAttribute,
  setAttribute,
  setBooleanAttribute,
} = require('../tree/attributes.js');
const { resolveUrl } = require('../tree/page.js');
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
      return value === null ? '' : (resolveUrl(value) ?? value);
    },
  }),
  keyword: (attribute, keywords) => ({
    get: (element) => keywordAttribute(idOf(element), attribute, keywords.split('|')),
  }),
  tokens: (attribute) => ({ get: oncePerNode((id) => require('./token-list.js').tokenList(id, attribute)) }),
};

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

module.exports = { reflect };
