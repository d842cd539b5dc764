'use strict';
// https://dom.spec.whatwg.org/#interface-nodeiterator

const { defineInterface, requireInternal } = require('#web/webidl.js');
const live = require('../tree/live-ranges.js');
const { edits } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { wrap } = require('../tree/wrappers.js');
const { ACCEPT, filterNode } = require('./tree-walker.js');

class NodeIterator {
  #root;
  #reference;
  #isBefore = true;
  #whatToShow;
  #filter;

  /** @param {symbol} key @param {number} root @param {number} whatToShow @param {import('./tree-walker.js').Filter} filter */
  constructor(key, root, whatToShow, filter) {
    requireInternal(key, 'NodeIterator');
    this.#root = this.#reference = root;
    this.#whatToShow = whatToShow;
    this.#filter = filter;
    const self = new WeakRef(this);
    const stop = live.watchRemovals(root, (node) => {
      const iterator = self.deref();
      if (iterator) iterator.#avoid(node);
      else stop();
    });
    edits.ranges = live;
  }

  get root() {
    return wrap(this.#root);
  }

  get referenceNode() {
    return wrap(this.#reference);
  }

  get pointerBeforeReferenceNode() {
    return this.#isBefore;
  }

  get whatToShow() {
    return this.#whatToShow;
  }

  get filter() {
    return this.#filter;
  }

  nextNode() {
    return this.#move(false, (node) => tree.firstChild(node) || this.#over(node));
  }

  previousNode() {
    return this.#move(true, (node) => this.#preceding(node));
  }

  detach() {}

  /** @param {boolean} isBackward @param {(node: number) => number} step */
  #move(isBackward, step) {
    let node = this.#isBefore === isBackward ? step(this.#reference) : this.#reference;
    while (node && filterNode(node, this.#whatToShow, this.#filter) !== ACCEPT) node = step(node);
    if (!node) return null;
    [this.#reference, this.#isBefore] = [node, isBackward];
    return wrap(node);
  }

  /** @param {number} node */
  #over(node) {
    while (node && node !== this.#root && !tree.nextSibling(node)) node = tree.parent(node);
    return node && node !== this.#root ? tree.nextSibling(node) : 0;
  }

  /** @param {number} node */
  #preceding(node) {
    if (node === this.#root) return 0;
    let previous = tree.previousSibling(node);
    while (previous && tree.lastChild(previous)) previous = tree.lastChild(previous);
    return previous || tree.parent(node);
  }

  /** @param {number} node It is about to be removed. */
  #avoid(node) {
    if (!tree.contains(node, this.#reference) || tree.contains(node, this.#root)) return;
    const next = this.#isBefore ? this.#over(node) : 0;
    [this.#reference, this.#isBefore] = [next || this.#preceding(node), next !== 0];
  }
}
defineInterface(NodeIterator);

module.exports = { NodeIterator };
