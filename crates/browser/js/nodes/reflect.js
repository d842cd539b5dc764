'use strict';
// Properties that mirror an attribute: https://html.spec.whatwg.org/#reflect

const attributes = require('../tree/attributes.js');
const { page, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { idOf, oncePerNode } = require('../tree/wrappers.js');

/**
 * @typedef {object} Reflector
 * @property {(element: object) => unknown} get
 * @property {(id: number, value: unknown) => void} [set] By default, the value is stored as text.
 */

/** @type {Record<string, (attribute: string, detail: string) => Reflector>} */
const REFLECTORS = {
  text: (attribute) => ({ get: (element) => tree.getAttribute(idOf(element), attribute) ?? '' }),
  nullable: (attribute) => ({
    get: (element) => tree.getAttribute(idOf(element), attribute),
    set: (id, value) =>
      value == null ? attributes.removeAttribute(id, attribute) : attributes.setAttribute(id, attribute, `${value}`),
  }),
  flag: (attribute) => ({
    get: (element) => attributes.hasAttribute(idOf(element), attribute),
    set: (id, value) => attributes.setBooleanAttribute(id, attribute, !!value),
  }),
  integer: (attribute, fallback = '0') => ({
    get: (element) => attributes.integerAttribute(idOf(element), attribute) ?? Number(fallback),
    set: (id, value) => attributes.setAttribute(id, attribute, `${Number(value) | 0}`),
  }),
  url: (attribute) => ({
    get(element) {
      const value = tree.getAttribute(idOf(element), attribute);
      return value === null ? '' : (resolveUrl(value) ?? value);
    },
  }),
  keyword: (attribute, keywords) => ({
    get: (element) => attributes.keywordAttribute(idOf(element), attribute, keywords.split('|')),
  }),
  /** With no attribute it is empty, and with an unknown one the first keyword. */
  override: (attribute, keywords) => ({
    get: (element) =>
      attributes.hasAttribute(idOf(element), attribute) ? REFLECTORS.keyword(attribute, keywords).get(element) : '',
  }),
  action: (attribute) => ({
    get: (element) =>
      tree.getAttribute(idOf(element), attribute) ? REFLECTORS.url(attribute, '').get(element) : page.url,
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
    /** @type {Reflector | undefined} Made on first use, since most properties are never used. */
    let reflector;
    Object.defineProperty(Class.prototype, property, {
      get() {
        return (reflector ??= REFLECTORS[kind](attribute, detail)).get(this);
      },
      set(value) {
        reflector ??= REFLECTORS[kind](attribute, detail);
        if (reflector.set) reflector.set(idOf(this), value);
        else attributes.setAttribute(idOf(this), attribute, `${value}`);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { reflect };
