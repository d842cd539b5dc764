'use strict';
// The members that several kinds of node share: https://dom.spec.whatwg.org/#interface-parentnode

const { escapeIdentifier, splitTokens, toText } = require('../base/idl.js');
const components = require('../tree/components.native');
const mutations = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { DOCUMENT_FRAGMENT_NODE, ELEMENT_NODE, findId, idOf, oncePerNode, wrapOrNull } = require('../tree/wrappers.js');
const { xmlType } = require('../tree/xml.native');
const { toSelector } = require('./selectors.js');

const childrenOf = oncePerNode((id) => require('../tree/lists.js').liveElements(() => tree.childElements(id)));

const INTERFACE_NAMES = {
  __proto__: null,
  '#document': 'Document',
  '#document-fragment': 'DocumentFragment',
  '#shadow-root': 'DocumentFragment',
  '#text': 'CharacterData',
  '#comment': 'CharacterData',
};

/**
 * The name that Chromium's messages give to a mixin's method.
 * @param {number} id
 * @param {string} method
 */
function memberOf(id, method) {
  return `${Reflect.get(INTERFACE_NAMES, tree.kindOf(id)) ?? 'Element'}.${method}`;
}

/**
 * @param {number} id
 * @param {string} method
 * @param {unknown[]} items Nodes and strings.
 * @param {(node: number, member: string) => void} place
 */
function placeAll(id, method, items, place) {
  const member = memberOf(id, method);
  const only = items.length === 1 && findId(items[0]);
  if (only && tree.nodeType(only) !== DOCUMENT_FRAGMENT_NODE) return mutations.withReactions(() => place(only, member));
  const given = items.map((item) => findId(item) || `${item}`);
  mutations.withOneNode(tree.documentOf(id), given, member, (node) => place(node, member));
}

/**
 * The nearest sibling that stays where it is when `items` are moved.
 * @param {number} id
 * @param {(id: number) => number} step
 * @param {unknown[]} items
 */
function viableSibling(id, step, items) {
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
    placeAll(id, 'prepend', items, (node, member) => mutations.insert(id, node, tree.firstChild(id), member));
  },

  /** @param {...unknown} items */
  append(...items) {
    const id = idOf(this);
    placeAll(id, 'append', items, (node, member) => mutations.insert(id, node, 0, member));
  },

  /** @param {...unknown} items */
  replaceChildren(...items) {
    const id = idOf(this);
    placeAll(id, 'replaceChildren', items, (node, member) => {
      mutations.checkInsertion(id, node, 'alone', 0, member);
      mutations.replaceAll(id, node);
    });
  },

  /** @param {string} selector */
  querySelector(selector) {
    const id = idOf(this);
    return wrapOrNull(tree.query(id, toSelector(selector, memberOf(id, 'querySelector'))));
  },

  /** @param {string} selector */
  querySelectorAll(selector) {
    const id = idOf(this);
    return require('../tree/lists.js').staticNodes(
      tree.queryAll(id, toSelector(selector, memberOf(id, 'querySelectorAll'))),
    );
  },
};

const ChildNode = {
  /** @param {...unknown} items */
  before(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const previous = viableSibling(id, tree.previousSibling, items);
    placeAll(id, 'before', items, (node, member) => {
      const next = previous ? tree.nextSibling(previous) : tree.firstChild(parent);
      // The parent may be a fragment among the arguments, and so be empty by now.
      mutations.insert(parent, node, next && tree.parent(next) === parent ? next : 0, member);
    });
  },

  /** @param {...unknown} items */
  after(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const next = viableSibling(id, tree.nextSibling, items);
    placeAll(id, 'after', items, (node, member) => mutations.insert(parent, node, next, member));
  },

  /** @param {...unknown} items */
  replaceWith(...items) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    const next = viableSibling(id, tree.nextSibling, items);
    placeAll(id, 'replaceWith', items, (node, member) => {
      if (tree.parent(id) === parent) mutations.replace(parent, node, id, member);
      else mutations.insert(parent, node, next, member);
    });
  },

  remove() {
    mutations.remove(idOf(this));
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
    if (name.includes(':'))
      return require('../tree/lists.js').liveElements(() =>
        tree.queryAll(idOf(this), '*').filter((each) => tree.nodeName(each).toLowerCase() === name.toLowerCase()),
      );
    return require('../tree/lists.js').liveQuery(idOf(this), name === '*' ? name : escapeIdentifier(name));
  },

  /** @param {string | null} namespace @param {string} name */
  getElementsByTagNameNS(namespace, name) {
    /** @param {string[]} parts */
    const fits = ([own, , local]) =>
      (namespace === '*' || own === (namespace ?? '')) && (name === '*' || local === name);
    return require('../tree/lists.js').liveElements(() =>
      tree.queryAll(idOf(this), '*').filter((each) => fits(tree.elementName(each))),
    );
  },

  /** @param {string} names */
  getElementsByClassName(names) {
    const classes = splitTokens(`${names}`).map((name) => `.${escapeIdentifier(name)}`);
    return require('../tree/lists.js').liveQuery(idOf(this), classes.join(''));
  },
};

const ElementById = {
  /** @param {string} id */
  getElementById(id) {
    return wrapOrNull(tree.elementById(idOf(this), `${id}`));
  },
};

const Slottable = {
  /** @returns {object | null} */
  get assignedSlot() {
    const slot = components.assignedSlot(idOf(this));
    return wrapOrNull(slot && !components.shadowOptions(components.rootOf(slot)).closed ? slot : 0);
  },
};

/**
 * Parses markup, and has `place` put the fragment somewhere.
 * @param {number} context
 * @param {string} markup
 * @param {(fragment: number) => void} place
 */
function withMarkup(context, markup, place, parse = tree.parseFragment) {
  mutations.withReactions(() => {
    const fragment = parse(components.shadowHost(context) || context, markup);
    mutations.edits.reactions?.upgradeWithin(fragment);
    place(fragment);
  });
}

/** @param {number} id @param {string} markup */
function setMarkup(id, markup, parse = tree.parseFragment) {
  withMarkup(id, markup, (fragment) => mutations.replaceAll(tree.templateContents(id) || id, fragment), parse);
}

/** The members with which elements and shadow roots read and write markup. */
const Markup = {
  /** @returns {string} */
  get innerHTML() {
    const id = idOf(this);
    return xmlType(id) ? require('../tree/xml.js').writeChildren(id) : tree.innerHtml(id);
  },

  set innerHTML(markup) {
    const id = idOf(this);
    const text = toText(markup);
    if (!mutations.replaceUnwatchedText(id, text, true)) setMarkup(id, text);
  },

  /** @param {string} markup */
  setHTMLUnsafe(markup) {
    setMarkup(idOf(this), `${markup}`, components.parseWithShadows);
  },

  /** @param {{ serializableShadowRoots?: boolean, shadowRoots?: object[] }} [options] */
  getHTML(options = undefined) {
    const offered = options?.serializableShadowRoots ? components.serializableShadowRoots() : [];
    return components.innerHtmlWith(idOf(this), [...offered, ...(options?.shadowRoots ?? []).map(idOf)]);
  },
};

/** These members are hidden from handler attributes, so that `onclick="remove()"` calls the page's own function. */
const UNSCOPABLE = 'after append before prepend remove replaceChildren replaceWith slot'.split(' ');
const Unscopables = Object.defineProperty({}, Symbol.unscopables, {
  value: { __proto__: null, ...Object.fromEntries(UNSCOPABLE.map((name) => [name, true])) },
  configurable: true,
});

module.exports = {
  ChildNode,
  ElementById,
  ElementSearches,
  ElementSiblings,
  Markup,
  ParentNode,
  Slottable,
  Unscopables,
  withMarkup,
};
