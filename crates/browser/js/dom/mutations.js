'use strict';
// https://dom.spec.whatwg.org/#mutation-algorithms
// Every edit goes through here or `attributes.js`, and ends in `settle`, which brings the rest of the page up to date.

const { domError } = require('./idl.js');
const { updateNamedAccess } = require('./named-access.js');
const { focused } = require('./state.native');
const tree = require('./tree.native');

const DOCUMENT_FRAGMENT_NODE = 11;

const edits = {
  /** Live lists compare this to know when to look again. */
  count: 0,
  /** @type {typeof import('./observers.js') | null} Null until something is observed. */
  observers: null,
  /** @type {(() => void) | null} Told, without running the program's code, that style or layout may be dirty. */
  onDirty: null,
};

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
  splice(parent, [], takeOut(node), next);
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
  const added = takeOut(node);
  splice(parent, [child], added, tree.nextSibling(child));
}

/**
 * @param {number} parent
 * @param {number} node 0 to leave it empty
 */
function replaceAll(parent, node) {
  if (focused() !== parent && blurWithin(parent) && node)
    checkPlacement(parent, node, 'alone', 0, 'Node.replaceChildren');
  const added = node ? takeOut(node) : [];
  splice(parent, tree.children(parent), added, 0);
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
  if (!element || !tree.contains(node, element)) return false;
  require('./focus.js').moveFocus(0);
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
  detach(node);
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
  splice(node, children, [], 0);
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
  for (let i = 0; i < removed.length; i++) tree.remove(removed[i]);
  const previous = edits.observers ? (next ? tree.previousSibling(next) : tree.lastChild(parent)) : 0;
  for (let i = 0; i < added.length; i++) tree.insert(parent, added[i], next);
  edits.observers?.childrenChanged(parent, added, removed, previous, next);
  settle();
  if (added.length > 0) prepareIfScript(parent);
}

/**
 * @param {number} node A text or comment node.
 * @param {string} data
 */
function setData(node, data) {
  edits.observers?.dataChanged(node, tree.text(node));
  tree.setText(node, data);
  edits.onDirty?.();
  const parent = tree.parent(node);
  if (parent) prepareIfScript(parent);
}

/**
 * An empty script in the page runs as soon as it gets something to run.
 * @param {number} node
 */
function prepareIfScript(node) {
  if (tree.kindOf(node) === 'script') require('./scripts.js').prepareInserted(node);
}

/** @param {boolean} [byParser] The parser prepares its scripts itself, at their end tags. */
function settle(byParser = false) {
  edits.count++;
  edits.onDirty?.();
  if (!tree.hasNotices()) return;
  for (const name of tree.takeChangedNames()) updateNamedAccess(name);
  for (const element of tree.takeConnected()) {
    if (tree.kindOf(element) === 'body') require('./handlers.js').adoptBodyHandlers(element);
    else if (!byParser) prepareIfScript(element);
  }
}

module.exports = {
  checkPlacement,
  edits,
  insert,
  prepareIfScript,
  remove,
  replace,
  replaceAll,
  replaceAllWithText,
  setData,
  settle,
};
