'use strict';
// Boundary points, and how edits move them: https://dom.spec.whatwg.org/#concept-live-range

const { shared } = require('../base/shared.js');
const { holdsData } = require('./mutations.js');
const tree = require('./tree.native');

/**
 * @typedef {[node: number, offset: number]} BoundaryPoint
 * @typedef {{ start: BoundaryPoint, end: BoundaryPoint, onChange?: () => void }} RangeBounds
 */

/** @type {Set<WeakRef<RangeBounds>>} */
const live = shared('ranges', () => new Set());
/** @type {Set<(node: number) => void>} Node iterators, which are told before a node is removed. */
const removalListeners = shared('node iterators', () => new Set());

/** @param {number} node */
const lengthOf = (node) => (holdsData(node) ? tree.text(node).length : tree.children(node).length);
/** @param {number} node */
const indexOf = (node) => tree.children(tree.parent(node)).indexOf(node);

/** @param {BoundaryPoint} first @param {BoundaryPoint} second Both in one tree. @returns {number} -1, 0 or 1 */
function compare(first, second) {
  const [a, b] = [first, second].map(([node, offset]) => [
    ...tree
      .inclusiveAncestors(node)
      .slice(0, -1)
      .reverse()
      .map((each) => indexOf(each) + 0.5),
    offset,
  ]);
  const fork = a.findIndex((place, depth) => place !== b[depth]);
  return fork < 0 ? 0 : Math.sign(a[fork] - b[fork]);
}

/** @param {(point: BoundaryPoint) => BoundaryPoint | false} move */
function moveAll(move) {
  for (const reference of live) {
    const bounds = reference.deref();
    if (bounds) [bounds.start, bounds.end] = [move(bounds.start) || bounds.start, move(bounds.end) || bounds.end];
    else live.delete(reference);
  }
}

/** @param {number} child It is about to be removed. */
function removing(child) {
  for (const listener of removalListeners) listener(child);
  if (live.size === 0) return;
  const parent = tree.parent(child);
  moveAll(([node, offset]) => {
    if (tree.contains(child, node)) return [parent, indexOf(child)];
    return node === parent && offset > indexOf(child) && [node, offset - 1];
  });
}

/** @param {number} child It has just been inserted. */
function inserted(child) {
  const parent = tree.parent(child);
  moveAll(([node, offset]) => node === parent && offset > indexOf(child) && [node, offset + 1]);
}

/** @param {number} rest It has just been inserted, behind the text that it was part of. */
function splitOff(rest) {
  const parent = tree.parent(rest);
  moveAll(([node, offset]) => node === parent && offset === indexOf(rest) && [node, offset + 1]);
}

/** @type {(text: number, start: number, removed: number, added: number) => void} */
function replacedData(text, start, removed, added) {
  moveAll(
    ([node, offset]) =>
      node === text && offset > start && [node, offset > start + removed ? offset + added - removed : start],
  );
}

/** @type {(from: number, start: number, to: number, shift: number) => void} What lay after `start` is now in `to`. */
function movedData(from, start, to, shift) {
  moveAll(([node, offset]) => node === from && offset > start && [to, offset + shift]);
}

/** @type {(text: number, previous: number, offsetInPrevious: number) => void} `text` is about to go, being part of `previous` now. */
function joining(text, previous, offsetInPrevious) {
  movedData(text, -1, previous, offsetInPrevious);
  moveAll(([node, offset]) => node === tree.parent(text) && offset === indexOf(text) && [previous, offsetInPrevious]);
}

/** @param {RangeBounds} bounds */
function track(bounds) {
  live.add(new WeakRef(bounds));
}

module.exports = {
  compare,
  indexOf,
  inserted,
  joining,
  lengthOf,
  movedData,
  removalListeners,
  removing,
  replacedData,
  splitOff,
  track,
};
