'use strict';
// Boundary points, and how edits move them: https://dom.spec.whatwg.org/#concept-live-range
//
// An edit must not cost more for each range that a page has ever made. So ranges share one `Position` for each place,
// which is found from the node that it is in or behind. An insertion moves none, and those that meet become one.

const { shared } = require('../base/shared.js');
const { holdsData } = require('./mutations.js');
const tree = require('./tree.native');
const { nodeTable } = require('./wrappers.js');

/**
 * @typedef {[node: number, offset: number]} BoundaryPoint
 * @typedef {{ start: BoundaryPoint, end: BoundaryPoint, onChange?: () => void }} RangeBounds
 * @typedef {object} Position
 * @property {number} node
 * @property {number} offset Into the node's data, or 0 for before its children, or `BEHIND`.
 * @property {Position | null} successor The one that it has become part of.
 */

const BEHIND = -1;

/** @type {Map<number, Map<number, Position>>} By node and offset. */
const positions = shared('range positions', nodeTable);
/** @type {Map<number, Set<(node: number) => void>>} Node iterators by root, which are told before a node is removed. */
const removalListeners = shared('node iterators', nodeTable);
const inUse = shared('live ranges in use', () => ({ ranges: false, iterators: false }));

/** @param {number} node */
const lengthOf = (node) => (holdsData(node) ? tree.text(node).length : tree.childCount(node));
const { indexOf } = tree;

/** @param {BoundaryPoint} first @param {BoundaryPoint} second Both in one tree. @returns {number} -1, 0 or 1 */
function compare(first, second) {
  if (first[0] === second[0]) return Math.sign(first[1] - second[1]);
  const [a, b] = [first, second].map(([node]) => tree.inclusiveAncestors(node).reverse());
  let fork = 0;
  while (a[fork] === b[fork]) fork++;
  /** @param {number | undefined} child @param {number} offset */
  const place = (child, offset) => (child ? indexOf(child) + 0.5 : offset);
  return Math.sign(place(a[fork], first[1]) - place(b[fork], second[1]));
}

/** @param {number} node @param {number} offset */
function positionAt(node, offset) {
  const byOffset = positions.get(node) ?? new Map();
  positions.set(node, byOffset);
  if (!byOffset.has(offset)) byOffset.set(offset, { node, offset, successor: null });
  return /** @type {Position} */ (byOffset.get(offset));
}

/** @param {BoundaryPoint} point */
function toPosition([node, offset]) {
  if (offset === 0 || holdsData(node)) return positionAt(node, offset);
  const child = tree.childAt(node, offset - 1) || tree.lastChild(node);
  return child ? positionAt(child, BEHIND) : positionAt(node, 0);
}

/** @param {Position} position @returns {Position} the last of its successors */
function follow(position) {
  let last = position;
  while (last.successor) last = last.successor;
  for (let next; (next = position.successor); position = next) position.successor = last;
  return last;
}

/** @param {Position} position @returns {BoundaryPoint} */
function toPoint({ node, offset }) {
  if (offset !== BEHIND) return [node, offset];
  // The parser moves nodes without telling, and may leave one with no parent.
  return tree.parent(node) ? [tree.parent(node), indexOf(node) + 1] : [node, 0];
}

/**
 * @param {number} node
 * @param {(offset: number) => boolean} moves Picks among the node's positions.
 * @param {(offset: number) => Position} destination
 */
function move(node, moves, destination) {
  const byOffset = positions.get(node);
  if (!byOffset) return;
  const moving = Array.from(byOffset.values()).filter(({ offset }) => moves(offset));
  for (const { offset } of moving) byOffset.delete(offset);
  for (const position of moving) position.successor = destination(position.offset);
  if (byOffset.size === 0) positions.delete(node);
}

const isAny = () => true;
/** @param {number} offset */
const isBehind = (offset) => offset === BEHIND;

/** @param {number} child It is about to be removed. */
function removing(child) {
  const parent = tree.parent(child);
  for (const root of inUse.iterators ? tree.inclusiveAncestors(parent) : [])
    for (const listener of removalListeners.get(root) ?? []) listener(child);
  if (!inUse.ranges) return;
  const previous = tree.previousSibling(child);
  const gap = () => (previous ? positionAt(previous, BEHIND) : positionAt(parent, 0));
  for (const node of tree.subtree(child)) if (positions.has(node)) move(node, isAny, gap);
}

/** @param {number} rest It has just been inserted, behind the text that it was part of. */
function splitOff(rest) {
  move(tree.previousSibling(rest), isBehind, () => positionAt(rest, BEHIND));
}

/** @type {(text: number, start: number, removed: number, added: number) => void} */
function replacedData(text, start, removed, added) {
  move(
    text,
    (offset) => offset > start,
    (offset) => positionAt(text, offset > start + removed ? offset + added - removed : start),
  );
}

/** @type {(from: number, start: number, to: number, shift: number) => void} What lay after `start` is now in `to`. */
function movedData(from, start, to, shift) {
  move(
    from,
    (offset) => offset > start,
    (offset) => positionAt(to, offset + shift),
  );
}

/** @type {(text: number, previous: number, offsetInPrevious: number) => void} `text` is about to go, being part of `previous` now. */
function joining(text, previous, offsetInPrevious) {
  movedData(text, BEHIND, previous, offsetInPrevious);
  move(previous, isBehind, () => positionAt(previous, offsetInPrevious));
}

/** Makes both points follow the edits from now on. @param {RangeBounds} bounds */
function track(bounds) {
  inUse.ranges = true;
  for (const side of /** @type {const} */ (['start', 'end'])) {
    let position = toPosition(bounds[side]);
    Object.defineProperty(bounds, side, {
      get: () => toPoint((position = follow(position))),
      set(point) {
        position = toPosition(point);
      },
    });
  }
}

/** @param {number} root @param {(node: number) => void} listener @returns {() => void} ends it */
function watchRemovals(root, listener) {
  inUse.iterators = true;
  const listeners = removalListeners.get(root) ?? new Set();
  removalListeners.set(root, listeners.add(listener));
  return () => void listeners.delete(listener);
}

module.exports = {
  compare,
  indexOf,
  joining,
  lengthOf,
  movedData,
  removing,
  replacedData,
  splitOff,
  track,
  watchRemovals,
};
