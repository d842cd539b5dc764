'use strict';
// Attributes as objects: https://dom.spec.whatwg.org/#interface-attr
// The tree has no attribute nodes, so an Attr is a view of its element and has none of a Node's tree members.

const { defineInterface, internal, requireInternal, typeError } = require('#web/webidl.js');
const { domError, illegalInvocation } = require('../base/idl.js');
const { indexedTraps, makeIterable } = require('../base/indexed.js');
const { removeAttributeAt, setAttributeIn, watchRemovals } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { wrapOrNull } = require('../tree/wrappers.js');

/**
 * @typedef {object} AttrState
 * @property {number} element 0 while the attribute belongs to no element.
 * @property {string} namespace
 * @property {string} prefix
 * @property {string} localName
 * @property {string} detachedValue
 */

/** @type {(attr: Attr) => AttrState} */
let stateOf;

class Attr {
  #state;

  static {
    stateOf = (attr) => attr.#state;
  }

  /**
   * @param {symbol} key
   * @param {AttrState} state
   */
  constructor(key, state) {
    requireInternal(key, 'Attr');
    this.#state = state;
  }

  get namespaceURI() {
    return this.#state.namespace || null;
  }

  get prefix() {
    return this.#state.prefix || null;
  }

  get localName() {
    return this.#state.localName;
  }

  get name() {
    const { prefix, localName } = this.#state;
    return prefix ? `${prefix}:${localName}` : localName;
  }

  get value() {
    const { element, namespace, localName, detachedValue } = this.#state;
    return element ? tree.attributeAt(element, tree.findAttributeIn(element, namespace, localName))[3] : detachedValue;
  }

  set value(value) {
    const { element, namespace, prefix, localName } = this.#state;
    if (element) setAttributeIn(element, namespace, prefix, localName, `${value}`);
    else this.#state.detachedValue = `${value}`;
  }

  get ownerElement() {
    return wrapOrNull(this.#state.element);
  }

  get specified() {
    return true;
  }

  get nodeType() {
    return 2;
  }
}

const { name: nameProperty, value: valueProperty } = Object.getOwnPropertyDescriptors(Attr.prototype);
Object.defineProperties(Attr.prototype, {
  nodeName: nameProperty,
  nodeValue: valueProperty,
  textContent: valueProperty,
});

/** @type {Map<string, Attr>} The Attr objects that belong to an element. */
const attached = new Map();

/**
 * @param {number} element
 * @param {string} namespace
 * @param {string} localName
 */
function keyOf(element, namespace, localName) {
  return `${element} ${localName} ${namespace}`;
}

/**
 * @param {number} element
 * @param {string} namespace
 * @param {string} localName
 * @param {string} lastValue
 */
function detach(element, namespace, localName, lastValue) {
  const key = keyOf(element, namespace, localName);
  const attr = attached.get(key);
  if (attr) Object.assign(stateOf(attr), { element: 0, detachedValue: lastValue });
  attached.delete(key);
}

watchRemovals(detach);

/**
 * @param {number} element
 * @param {number} index
 */
function attrAt(element, index) {
  if (index < 0) return null;
  const [namespace, prefix, localName] = tree.attributeAt(element, index);
  const key = keyOf(element, namespace, localName);
  const attr = attached.get(key) ?? new Attr(internal, { element, namespace, prefix, localName, detachedValue: '' });
  attached.set(key, attr);
  return attr;
}

/** @param {string} namespace @param {string} prefix @param {string} localName */
function createAttr(namespace, prefix, localName) {
  return new Attr(internal, { element: 0, namespace, prefix, localName, detachedValue: '' });
}

/** @type {WeakMap<object, number>} */
const elementsByMap = new WeakMap();

/** @param {object} map */
const elementOf = (map) => elementsByMap.get(map) ?? illegalInvocation();

class NamedNodeMap {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'NamedNodeMap');
  }

  get length() {
    return tree.attributeNames(elementOf(this)).length;
  }

  /** @param {number} index */
  item(index) {
    return index >>> 0 < this.length ? attrAt(elementOf(this), index >>> 0) : null;
  }

  /** @param {string} name */
  getNamedItem(name) {
    return attrAt(elementOf(this), tree.findAttribute(elementOf(this), `${name}`));
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  getNamedItemNS(namespace, name) {
    return attrAt(elementOf(this), tree.findAttributeIn(elementOf(this), `${namespace ?? ''}`, `${name}`));
  }

  /** @param {object} attr */
  setNamedItem(attr) {
    const member = 'NamedNodeMap.setNamedItem';
    if (!(attr instanceof Attr)) throw typeError(member, "parameter 1 is not of type 'Attr'.");
    const element = elementOf(this);
    const state = stateOf(attr);
    if (state.element === element) return attr;
    if (state.element) throw domError('InUseAttributeError', member, 'The attribute belongs to another element.');
    const { namespace, prefix, localName, detachedValue } = state;
    const replaced = attrAt(element, tree.findAttributeIn(element, namespace, localName));
    if (replaced) detach(element, namespace, localName, replaced.value);
    state.element = element;
    attached.set(keyOf(element, namespace, localName), attr);
    setAttributeIn(element, namespace, prefix, localName, detachedValue);
    return replaced;
  }

  /** @param {string} name */
  removeNamedItem(name) {
    const element = elementOf(this);
    const index = tree.findAttribute(element, `${name}`);
    if (index < 0)
      throw domError('NotFoundError', 'NamedNodeMap.removeNamedItem', `No item with name '${name}' was found.`);
    const attr = attrAt(element, index);
    removeAttributeAt(element, index);
    return attr;
  }
}

defineInterface(Attr);
defineInterface(NamedNodeMap);
makeIterable(NamedNodeMap, false);

/** @param {number} element */
function attributeMap(element) {
  /** @type {NamedNodeMap} */
  const map = new Proxy(
    new NamedNodeMap(internal),
    indexedTraps({
      length: () => tree.attributeNames(element).length,
      item: (index) => attrAt(element, index),
      named: (name) => attrAt(element, tree.findAttribute(element, name)),
    }),
  );
  elementsByMap.set(map, element);
  return map;
}

module.exports = { Attr, NamedNodeMap, attrAt, attributeMap, createAttr };
