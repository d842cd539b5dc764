'use strict';
// https://dom.spec.whatwg.org/#mutation-algorithms
// Every change to the tree goes through this file or `attributes.js`, and nearly each ends in `finishMutation`.

const hooks = require('../base/hooks.js');
const { domError } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { shadowInclusiveAncestors } = require('./components.native');
const { runInsertionSteps, stepsOf } = require('./element-steps.js');
const { requireFor } = require('./page.js');
const { focused } = require('./state.native');
const tree = require('./tree.native');
const { COMMENT_NODE, DOCUMENT_FRAGMENT_NODE, PROCESSING_INSTRUCTION_NODE, TEXT_NODE } = require('./wrappers.js');

const DATA_TYPES = [TEXT_NODE, COMMENT_NODE, PROCESSING_INSTRUCTION_NODE];

/** Who must hear of changes to the tree. Each is null until the program uses the feature, so others pay nothing. */
const edits = shared('edits', () => ({
  /** How many mutations there have been. A live list searches again when this has changed. */
  count: 0,
  /** How many of them have only replaced a text node. */
  ofText: 0,
  /** @type {typeof import('./mutation-observer.js') | null} */
  observers: null,
  /** @type {typeof import('./custom-reactions.js') | null} */
  reactions: null,
  /** @type {typeof import('./live-ranges.js') | null} */
  ranges: null,
  /** @type {(() => void) | null} Asks for a frame. It must not run the program's code. */
  onDirty: null,
  /** @type {(() => void) | null} Asks for a preview. It must not either. */
  onDirtyForPreview: null,
  /** Call this after anything that may change style or layout. */
  markDirty() {
    this.onDirty?.();
    this.onDirtyForPreview?.();
  },
}));

/** @type {Set<number>} Fragments that hold the arguments of a call. Chromium makes none, so no range may enter one. */
const argumentFragments = new Set();

/**
 * Runs `work`, and then the custom element reactions that it caused, as `[CEReactions]` does.
 * @template T
 * @param {() => T} work
 * @returns {T}
 */
function withReactions(work) {
  return edits.reactions ? edits.reactions.batch(work) : work();
}

/**
 * Makes one node of a list of nodes and strings, and has `place` put that somewhere.
 * @param {number} document
 * @param {(number | string)[]} items
 * @param {string} member
 * @param {(node: number) => void} place
 */
function withOneNode(document, items, member, place) {
  withReactions(() => {
    // Chromium empties each fragment first, and moves the nodes out of their parents only if there are several.
    const nodes = items.flatMap((item) => {
      if (typeof item !== 'number') return tree.createText(document, item);
      return tree.nodeType(item) === DOCUMENT_FRAGMENT_NODE ? takeNodes(item) : item;
    });
    if (nodes.length === 1) return place(nodes[0]);
    const fragment = tree.createFragment(document);
    argumentFragments.add(fragment);
    try {
      for (const node of nodes) insert(fragment, node, 0, member);
      place(fragment);
    } finally {
      takeNodes(fragment);
      argumentFragments.delete(fragment);
    }
  });
}

/** @param {() => void} work It may run the program's code, whose reactions must not wait for the outer DOM call. */
function outsideReactions(work) {
  if (edits.reactions) edits.reactions.outsideReactions(work);
  else work();
}

/**
 * @param {number} parent
 * @param {number} node
 * @param {import('./tree.native').Placement} placement
 * @param {number} child
 * @param {string} member
 */
function checkInsertion(parent, node, placement, child, member) {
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
  checkInsertion(parent, node, 'before', next, member);
  if (blurWithin(node)) checkInsertion(parent, node, 'before', next, member);
  if (next === node) next = tree.nextSibling(node);
  withReactions(() => splice(parent, [], takeNodes(node), next));
}

/**
 * @param {number} parent
 * @param {number} node
 * @param {number} child
 * @param {string} member
 */
function replace(parent, node, child, member) {
  checkInsertion(parent, node, 'instead', child, member);
  if (blurWithin(node) || blurWithin(child)) checkInsertion(parent, node, 'instead', child, member);
  if (node === child) return insert(parent, node, child, member);
  withReactions(() => {
    const added = takeNodes(node);
    splice(parent, [child], added, tree.nextSibling(child));
  });
}

/**
 * @param {number} parent
 * @param {number} node 0 to leave it empty
 */
function replaceAll(parent, node) {
  const element = focused();
  if (element && element !== parent && blurWithin(parent) && node)
    checkInsertion(parent, node, 'alone', 0, 'Node.replaceChildren');
  withReactions(() => {
    // Chromium reports a child that stays in the same mutation record as the children that are removed.
    const added = node ? (tree.parent(node) === parent ? [node] : takeNodes(node)) : [];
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
 * The short way to replace an element's only text, for when nothing has to hear which nodes came and went.
 * @param {number} parent
 * @param {string} text
 * @param {boolean} isMarkup
 * @returns {boolean} false if it has done nothing
 */
function replaceUnwatchedText(parent, text, isMarkup) {
  if (edits.observers || edits.ranges || !tree.replaceText(parent, text, isMarkup)) return false;
  edits.count++;
  edits.ofText++;
  edits.markDirty();
  return true;
}

/**
 * Chromium blurs an element just before it leaves the tree, and listeners may then change anything.
 * @param {number} node
 * @returns {boolean} whether a listener could have run
 */
function blurWithin(node) {
  const element = focused();
  if (!element || !shadowInclusiveAncestors(element).includes(node)) return false;
  outsideReactions(hooks.blur);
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
  withReactions(() => detach(node));
}

/** @param {number} node */
function detach(node) {
  const parent = tree.parent(node);
  if (parent) splice(parent, [node], [], tree.nextSibling(node));
}

/**
 * The nodes to insert: a node, removed from its parent, or the children of a fragment, removed from that.
 * @param {number} node
 */
function takeNodes(node) {
  if (tree.nodeType(node) !== DOCUMENT_FRAGMENT_NODE) {
    detach(node);
    return [node];
  }
  const children = tree.children(node);
  if (argumentFragments.has(node)) children.forEach((child) => tree.remove(child));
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
    if (!argumentFragments.has(parent)) ranges?.removing(removed[i]);
    tree.remove(removed[i]);
    if (isConnected) reactions.disconnected(removed[i]);
  }
  const previous = observers ? (next ? tree.previousSibling(next) : tree.lastChild(parent)) : 0;
  for (let i = 0; i < added.length; i++) {
    if (reactions) adopt(added[i], tree.documentOf(parent));
    tree.insert(parent, added[i], next);
    if (isConnected) reactions.connected(added[i]);
  }
  observers?.childrenChanged(parent, added, removed, previous, next);
  finishMutation();
  childrenChanged(parent, added.length > 0);
}

/** @param {number} node It has no parent. @param {number} document */
function adopt(node, document) {
  const former = tree.documentOf(node);
  tree.adopt(node, document);
  if (former !== document) edits.reactions?.adopted(node, former, document);
}

/** @param {number} id Whether it is a CharacterData node, whose data `replaceData` changes. */
const holdsData = (id) => DATA_TYPES.includes(tree.nodeType(id));

/** @type {(node: number, start: number, count: number, data: string) => void} For a text or a comment. */
function replaceData(node, start, count, data) {
  const former = tree.text(node);
  edits.observers?.queueRecord({ type: 'characterData', target: node, oldValue: former });
  tree.setText(node, former.slice(0, start) + data + former.slice(start + count));
  edits.ranges?.replacedData(node, start, count, data.length);
  edits.markDirty();
  if (tree.parent(node)) childrenChanged(tree.parent(node), true);
}

/** @param {number} node @param {string} data */
const setData = (node, data) => replaceData(node, 0, Infinity, data);

/** @param {number} parent @param {boolean} hasGrown */
function childrenChanged(parent, hasGrown) {
  const run = stepsOf(parent)?.childrenChanged;
  if (run) outsideReactions(() => run(parent, hasGrown));
}

/** Brings the page up to date after a change to the tree, and runs the steps of the elements that it concerned. */
function finishMutation(byParser = false) {
  edits.count++;
  edits.markDirty();
  if (!tree.hasNotices()) return;
  const [renamed, removed, inserted, adopted, slots] = tree.takeNotices();
  for (const [document, name] of renamed) requireFor(document, 'browser/tree/named-access.js').updateNamedAccess(name);
  if (slots.length > 0) require('./mutation-observer.js').signalSlots(slots);
  for (const element of adopted) stepsOf(element)?.adopted?.(element);
  for (const element of removed) outsideReactions(() => stepsOf(element)?.removed?.(element));
  for (const element of inserted) outsideReactions(() => runInsertionSteps(element, byParser));
}

module.exports = {
  adopt,
  checkInsertion,
  edits,
  finishMutation,
  holdsData,
  insert,
  remove,
  replace,
  replaceAll,
  replaceAllWithText,
  replaceData,
  replaceUnwatchedText,
  setData,
  withOneNode,
  withReactions,
};
