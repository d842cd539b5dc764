'use strict';
// The members that several kinds of node share: https://dom.spec.whatwg.org/#interface-parentnode

const { splitTokens } = require('./idl.js');
const { checkPlacement, insert, remove, replace, replaceAll } = require('./mutations.js');
const { escapeIdentifier, toSelector } = require('./selectors.js');
const tree = require('./tree.native');
const { findId, idOf, oncePerNode, wrapOrNull } = require('./wrappers.js');

const ELEMENT_NODE = 1;

const childrenOf = oncePerNode((id) => require('./lists.js').liveElements(() => tree.childElements(id)));

/**
 * The name that Chromium's messages give to a mixin's method.
 * @param {number} id
 * @param {string} method
 */
function memberOf(id, method) {
  const owners = {
    '#document': 'Document',
    '#document-fragment': 'DocumentFragment',
    '#text': 'CharacterData',
    '#comment': 'CharacterData',
  };
  return `${Reflect.get(owners, tree.kindOf(id)) ?? 'Element'}.${method}`;
}

/**
 * Makes one node of a list of nodes and strings.
 * @param {number} context
 * @param {unknown[]} items
 * @param {string} member
 */
function gather(context, items, member) {
  const document = tree.documentOf(context);
  const nodes = items.map((item) => findId(item) || tree.createText(document, `${item}`));
  if (nodes.length === 1) return nodes[0];
  const fragment = tree.createFragment(document);
  for (const node of nodes) insert(fragment, node, 0, member);
  return fragment;
}

/**
 * The nearest sibling that stays where it is when `items` are moved.
 * @param {number} id
 * @param {(id: number) => number} step
 * @param {unknown[]} items
 */
function steadySibling(id, step, items) {
  const moving = items.map(findId);
  let sibling = step(id);
  while (sibling && moving.includes(sibling)) sibling = step(sibling);
  return sibling;
}

/**
 * @param {number} id
 * @param {(id: number) => number} step
 */
function elementFrom(id, step) {
  return wrapOrNull(id && tree.nodeType(id) !== ELEMENT_NODE ? step(id) : id);
}

const ParentNode = {
  /** @returns {object} */
  get children() {
    return childrenOf(this);
  },

  get childElementCount() {
    return tree.childElements(idOf(this)).length;
  },

  /** @returns {object | null} */
  get firstElementChild() {
    return elementFrom(tree.firstChild(idOf(this)), tree.nextElement);
  },

  /** @returns {object | null} */
  get lastElementChild() {
    return elementFrom(tree.lastChild(idOf(this)), tree.previousElement);
  },

  /** @param {...unknown} items */
  prepend(...items) {
    const id = idOf(this);
    const member = memberOf(id, 'prepend');
    const node = gather(id, items, member);
    insert(id, node, tree.firstChild(id), member);
  },

  /** @param {...unknown} items */
  append(...items) {
    const id = idOf(this);
    const member = memberOf(id, 'append');
    insert(id, gather(id, items, member), 0, member);
  },

  /** @param {...unknown} items */
  replaceChildren(...items) {
    const id = idOf(this);
    const member = memberOf(id, 'replaceChildren');
    const node = gather(id, items, member);
    checkPlacement(id, node, 'alone', 0, member);
    replaceAll(id, node);
  },

  /** @param {string} selector */
  querySelector(selector) {
    const id = idOf(this);
    return wrapOrNull(tree.query(id, toSelector(selector, memberOf(id, 'querySelector'))));
  },

  /** @param {string} selector */
  querySelectorAll(selector) {
    const id = idOf(this);
    return require('./lists.js').staticNodes(tree.queryAll(id, toSelector(selector, memberOf(id, 'querySelectorAll'))));
  },
};

const ChildNode = {
  /** @param {...unknown} items */
  before(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const member = memberOf(id, 'before');
    const previous = steadySibling(id, tree.previousSibling, items);
    const node = gather(id, items, member);
    insert(parent, node, previous ? tree.nextSibling(previous) : tree.firstChild(parent), member);
  },

  /** @param {...unknown} items */
  after(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const member = memberOf(id, 'after');
    const next = steadySibling(id, tree.nextSibling, items);
    insert(parent, gather(id, items, member), next, member);
  },

  /** @param {...unknown} items */
  replaceWith(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const member = memberOf(id, 'replaceWith');
    const next = steadySibling(id, tree.nextSibling, items);
    const node = gather(id, items, member);
    if (tree.parent(id) === parent) replace(parent, node, id, member);
    else insert(parent, node, next, member);
  },

  remove() {
    remove(idOf(this));
  },
};

const ElementSiblings = {
  /** @returns {object | null} */
  get previousElementSibling() {
    return wrapOrNull(tree.previousElement(idOf(this)));
  },

  /** @returns {object | null} */
  get nextElementSibling() {
    return wrapOrNull(tree.nextElement(idOf(this)));
  },
};

const ElementSearches = {
  /** @param {string} name */
  getElementsByTagName(name) {
    name = `${name}`;
    return require('./lists.js').liveQuery(idOf(this), name === '*' ? name : escapeIdentifier(name));
  },

  /** @param {string} names */
  getElementsByClassName(names) {
    const classes = splitTokens(`${names}`).map((name) => `.${escapeIdentifier(name)}`);
    return require('./lists.js').liveQuery(idOf(this), classes.join(''));
  },
};

const ElementById = {
  /** @param {string} id */
  getElementById(id) {
    return wrapOrNull(tree.elementById(idOf(this), `${id}`));
  },
};

/** These are younger than handler attributes, so `onclick="remove()"` must still mean the page's own function. */
const Unscopables = Object.defineProperty({}, Symbol.unscopables, {
  value: {
    __proto__: null,
    after: true,
    append: true,
    before: true,
    prepend: true,
    remove: true,
    replaceChildren: true,
    replaceWith: true,
    slot: true,
  },
  configurable: true,
});

module.exports = { ChildNode, ElementById, ElementSearches, ElementSiblings, ParentNode, Unscopables };
