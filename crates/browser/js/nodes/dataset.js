'use strict';
// https://html.spec.whatwg.org/#dom-dataset

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domException } = require('../base/idl.js');
const { removeAttribute, setAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { isAttributeName } = require('./names.js');

class DOMStringMap {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'DOMStringMap');
  }
}

defineInterface(DOMStringMap);

/**
 * @param {string | symbol} key
 * @returns {string | null} null if no attribute could give this key
 */
function attributeFor(key) {
  if (typeof key !== 'string' || /-[a-z]/.test(key)) return null;
  return `data-${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** @param {string} attribute */
function keyFor(attribute) {
  return attribute.slice('data-'.length).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());
}

/** @param {number} element */
function dataset(element) {
  /** @param {string | symbol} key */
  const read = (key) => {
    const attribute = attributeFor(key);
    return attribute && tree.getAttribute(element, attribute);
  };
  return new Proxy(new DOMStringMap(internal), {
    get: (target, key, receiver) => read(key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => read(key) !== null || key in target,
    set(target, key, value) {
      if (typeof key === 'symbol') return Reflect.set(target, key, value);
      const attribute = attributeFor(key);
      if (!attribute || !isAttributeName(attribute)) {
        const failure = `Failed to set a named property '${key}' on 'DOMStringMap'`;
        const message = `${failure}: '${key}' is not a valid property name.`;
        throw domException(attribute ? 'InvalidCharacterError' : 'SyntaxError', message);
      }
      setAttribute(element, attribute, `${value}`);
      return true;
    },
    deleteProperty(target, key) {
      const attribute = attributeFor(key);
      if (attribute) removeAttribute(element, attribute);
      return Reflect.deleteProperty(target, key);
    },
    ownKeys: () =>
      tree
        .attributeNames(element)
        .filter((name) => /^data-[^A-Z]*$/.test(name))
        .map(keyFor),
    getOwnPropertyDescriptor(_, key) {
      const value = read(key);
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
}

module.exports = { DOMStringMap, dataset };
