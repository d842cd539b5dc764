'use strict';
// https://dom.spec.whatwg.org/#old-style-collections

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { illegalInvocation } = require('../base/idl.js');
const { indexedTraps, makeIterable, showAsList } = require('../base/indexed.js');
const { edits } = require('./mutations.js');
const tree = require('./tree.native');
const { wrap, wrapOrNull } = require('./wrappers.js');

/** @typedef {() => number[]} Members */

/** @type {WeakMap<object, Members>} */
const membersByList = new WeakMap();

/** @param {object} list */
const membersOf = (list) => (membersByList.get(list) ?? illegalInvocation())();

class NodeList {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, new.target.name);
  }

  get length() {
    return membersOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return wrapOrNull(membersOf(this)[index >>> 0]);
  }
}

class HTMLCollection {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, new.target.name);
  }

  get length() {
    return membersOf(this).length;
  }

  /** @param {number} index */
  item(index) {
    return wrapOrNull(membersOf(this)[index >>> 0]);
  }

  /**
   * @param {string} name
   * @returns {object | null}
   */
  namedItem(name) {
    return wrapOrNull(withName(membersOf(this), `${name}`)[0]);
  }
}

defineInterface(NodeList);
defineInterface(HTMLCollection);
makeIterable(NodeList, true);
makeIterable(HTMLCollection, false);
showAsList(NodeList);
showAsList(HTMLCollection);

/**
 * @param {number[]} elements
 * @param {string} name
 */
function withName(elements, name) {
  return name
    ? elements.filter((each) => tree.getAttribute(each, 'id') === name || tree.getAttribute(each, 'name') === name)
    : [];
}

/**
 * Caches the result of a search until the tree next changes.
 * @param {Members} search
 * @returns {Members}
 */
function untilNextEdit(search) {
  let searchedAt = -1;
  /** @type {number[]} */
  let found;
  return () => {
    if (searchedAt !== edits.count) found = search();
    searchedAt = edits.count;
    return found;
  };
}

/**
 * @template {NodeList | HTMLCollection} T
 * @param {new (key: symbol) => T} Class
 * @param {Members} members
 * @returns {T}
 */
function liveList(Class, members) {
  const target = new Class(internal);
  const { namedItem } = /** @type {Partial<HTMLCollection>} */ (target);
  /** @type {T} */
  const list = new Proxy(
    target,
    indexedTraps({
      length: () => members().length,
      item: (index) => wrap(members()[index]),
      named: (name) => namedItem?.call(list, name),
    }),
  );
  membersByList.set(list, members);
  return list;
}

/** @param {Members} search */
function liveNodes(search) {
  return liveList(NodeList, untilNextEdit(search));
}

/** @param {Members} search */
function liveElements(search, Class = HTMLCollection) {
  return liveList(Class, untilNextEdit(search));
}

/**
 * @param {number} root
 * @param {string} selector The empty one matches nothing.
 */
function liveQuery(root, selector) {
  return liveElements(() => (selector ? tree.queryAll(root, selector) : []));
}

/** @param {number[]} nodes */
function staticNodes(nodes) {
  const list = Object.assign(new NodeList(internal), nodes.map(wrap));
  membersByList.set(list, () => nodes);
  return list;
}

module.exports = {
  HTMLCollection,
  NodeList,
  liveElements,
  liveList,
  liveNodes,
  liveQuery,
  membersOf,
  staticNodes,
  untilNextEdit,
  withName,
};
