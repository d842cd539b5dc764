'use strict';
// https://dom.spec.whatwg.org/#mutation-algorithms
// Every edit goes through here or `attributes.js`, and ends in `settle`, which brings the rest of the page up to date.

const hooks = require('../base/hooks.js');
const { domError } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { composedLineage } = require('./components.native');
const { runInsertionSteps, stepsOf } = require('./element-steps.js');
const { requireFor } = require('./page.js');
const { focused } = require('./state.native');
const tree = require('./tree.native');

const DOCUMENT_FRAGMENT_NODE = 11;

/** Each of the hooks is null until the program uses what needs it. */
const edits = shared('edits', () => ({
  /** Live lists compare this to know when to look again. */
  count: 0,
  /** @type {typeof import('./mutation-observer.js') | null} */
  observers: null,
  /** @type {typeof import('./custom-reactions.js') | null} */
  reactions: null,
  /** @type {typeof import('./live-ranges.js') | null} */
  ranges: null,
  /** @type {(() => void) | null} It must not run the program's code. */
  onDirty: null,
  /** @type {(() => void) | null} The same. */
  onDirtyForPreview: null,
  /** Style or layout may be dirty. */
  changed() {
    this.onDirty?.();
    this.onDirtyForPreview?.();
  },
}));

/** @type {Set<number>} Fragments that only carry a call's arguments. Chromium has none, so no range may end up in one. */
const carriers = new Set();

/**
 * The callbacks of custom elements wait until `work` is done.
 * @template T
 * @param {() => T} work
 * @returns {T}
 */
function asOneCall(work) {
  return edits.reactions ? edits.reactions.batch(work) : work();
}

/**
 * Makes one node of a list of nodes and strings, and has `place` put that somewhere.
 * @param {number} document
 * @param {(number | string)[]} items
 * @param {string} member
 * @param {(node: number) => void} place
 */
function asOneNode(document, items, member, place) {
  const nodes = items.map((item) => (typeof item === 'number' ? item : tree.createText(document, item)));
  if (nodes.length === 1 || new Set(nodes).size === 1) return asOneCall(() => place(nodes[0]));
  const carrier = tree.createFragment(document);
  carriers.add(carrier);
  try {
    asOneCall(() => {
      for (const node of nodes) insert(carrier, node, 0, member);
      place(carrier);
    });
  } finally {
    takeOut(carrier);
    carriers.delete(carrier);
  }
}

/** @param {() => void} work It may run the program's code, within a call that is not done. */
function apart(work) {
  if (edits.reactions) edits.reactions.apart(work);
  else work();
}

/**
 * @param {number} parent
 * @param {number} node
 * @param {import('./tree.native').Placement} placement
 * @param {number} child
 * @param {string} member
 */
function checkPlacement(parent, node, placement, child, member) {
  const problem = tree.placementProblem(parent, node, placement, child);
  if (problem === null) return;
  if (problem === 'stranger') {
    const which = placement === 'instead' ? 'to be replaced' : 'before which the new node is to be inserted';
    throw domError('NotFoundError', member, `The node ${which} is not a child of this node.`);
  }
  const messages = {
    leaf: 'This node type does not support this method.',
    cycle: 'The new child element contains the parent.',
    kind: `Nodes of type '${tree.nodeName(node)}' may not be inserted inside nodes of type '${tree.nodeName(parent)}'.`,
    'second-root': 'Only one element on document allowed.',
    'second-doctype': 'Only one doctype on document allowed.',
    'late-doctype': "Can't insert a doctype after the root element.",
  };
  throw domError('HierarchyRequestError', member, messages[problem]);
}

/**
 * @param {number} parent
 * @param {number} node
 * @param {number} next 0 to append
 * @param {string} member
 */
function insert(parent, node, next, member) {
  checkPlacement(parent, node, 'before', next, member);
  if (blurWithin(node)) checkPlacement(parent, node, 'before', next, member);
  if (next === node) next = tree.nextSibling(node);
  asOneCall(() => splice(parent, [], takeOut(node), next));
}

/**
 * @param {number} parent
 * @param {number} node
 * @param {number} child
 * @param {string} member
 */
function replace(parent, node, child, member) {
  checkPlacement(parent, node, 'instead', child, member);
  if (blurWithin(node) || blurWithin(child)) checkPlacement(parent, node, 'instead', child, member);
  if (node === child) return insert(parent, node, child, member);
  asOneCall(() => {
    const added = takeOut(node);
    splice(parent, [child], added, tree.nextSibling(child));
  });
}

/**
 * @param {number} parent
 * @param {number} node 0 to leave it empty
 */
function replaceAll(parent, node) {
  if (focused() !== parent && blurWithin(parent) && node)
    checkPlacement(parent, node, 'alone', 0, 'Node.replaceChildren');
  asOneCall(() => {
    // Chromium tells of a child that stays in the same record as of those that go.
    const added = node ? (tree.parent(node) === parent ? [node] : takeOut(node)) : [];
    splice(parent, tree.children(parent), added, 0);
  });
}

/**
 * @param {number} parent
 * @param {string} text
 */
function replaceAllWithText(parent, text) {
  replaceAll(parent, text ? tree.createText(tree.documentOf(parent), text) : 0);
}

/**
 * Chromium blurs an element just before it leaves the tree, and listeners may then change anything.
 * @param {number} node
 * @returns {boolean} whether any could have run
 */
function blurWithin(node) {
  const element = focused();
  if (!element || !composedLineage(element).includes(node)) return false;
  apart(hooks.blur);
  return true;
}

/** @param {number} node */
function remove(node, member = 'Element.remove') {
  const parent = tree.parent(node);
  if (parent && blurWithin(node) && tree.parent(node) !== parent) {
    const problem =
      "The node to be removed is no longer a child of this node. Perhaps it was moved in a 'blur' event handler?";
    throw domError('NotFoundError', member, problem);
  }
  asOneCall(() => detach(node));
}

/** @param {number} node */
function detach(node) {
  const parent = tree.parent(node);
  if (parent) splice(parent, [node], [], tree.nextSibling(node));
}

/**
 * Frees a node from its parent, or a fragment's children from it.
 * @param {number} node
 */
function takeOut(node) {
  if (tree.nodeType(node) !== DOCUMENT_FRAGMENT_NODE) {
    detach(node);
    return [node];
  }
  const children = tree.children(node);
  if (carriers.has(node)) children.forEach((child) => tree.remove(child));
  else splice(node, children, [], 0);
  return children;
}

/**
 * Swaps the run of children that ends just before `next` for other nodes, as one mutation.
 * @param {number} parent
 * @param {number[]} removed
 * @param {number[]} added
 * @param {number} next
 */
function splice(parent, removed, added, next) {
  if (removed.length === 0 && added.length === 0) return;
  const { observers, ranges, reactions } = edits;
  const isConnected = reactions !== null && tree.isConnected(parent);
  for (let i = 0; i < removed.length; i++) {
    if (!carriers.has(parent)) ranges?.removing(removed[i]);
    tree.remove(removed[i]);
    if (isConnected) reactions.disconnected(removed[i]);
  }
  const previous = observers ? (next ? tree.previousSibling(next) : tree.lastChild(parent)) : 0;
  for (let i = 0; i < added.length; i++) {
    if (reactions) adopt(added[i], tree.documentOf(parent));
    tree.insert(parent, added[i], next);
    ranges?.inserted(added[i]);
    if (isConnected) reactions.connected(added[i]);
  }
  observers?.childrenChanged(parent, added, removed, previous, next);
  settle();
  childrenChanged(parent, added.length > 0);
}

/** @param {number} node It has no parent. @param {number} document */
function adopt(node, document) {
  const former = tree.documentOf(node);
  tree.adopt(node, document);
  if (former !== document) edits.reactions?.adopted(node, former, document);
}

/** @type {(node: number, start: number, count: number, data: string) => void} For a text or a comment. */
function replaceData(node, start, count, data) {
  const former = tree.text(node);
  edits.observers?.dataChanged(node, former);
  tree.setText(node, former.slice(0, start) + data + former.slice(start + count));
  edits.ranges?.replacedData(node, start, count, data.length);
  edits.changed();
  if (tree.parent(node)) childrenChanged(tree.parent(node), true);
}

/** @param {number} node @param {string} data */
const setData = (node, data) => replaceData(node, 0, Infinity, data);

/** @param {number} parent @param {boolean} hasGrown */
function childrenChanged(parent, hasGrown) {
  const run = stepsOf(parent)?.childrenChanged;
  if (run) apart(() => run(parent, hasGrown));
}

/** Brings the page up to date after a change to the tree, and runs the steps of the elements that it concerned. */
function settle(byParser = false) {
  edits.count++;
  edits.changed();
  if (!tree.hasNotices()) return;
  const [renamed, removed, inserted, adopted, slots] = tree.takeNotices();
  for (const [document, name] of renamed) requireFor(document, 'browser/tree/named-access.js').updateNamedAccess(name);
  if (slots.length > 0) require('./mutation-observer.js').signalSlots(slots);
  for (const element of adopted) stepsOf(element)?.adopted?.(element);
  for (const element of removed) apart(() => stepsOf(element)?.removed?.(element));
  for (const element of inserted) apart(() => runInsertionSteps(element, byParser));
}

module.exports = {
  adopt,
  asOneCall,
  asOneNode,
  checkPlacement,
  edits,
  insert,
  remove,
  replace,
  replaceAll,
  replaceAllWithText,
  replaceData,
  setData,
  settle,
};
