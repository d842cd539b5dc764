'use strict';
// https://dom.spec.whatwg.org/#interface-treewalker

const { defineInterface, requireInternal } = require('#web/webidl.js');
const tree = require('../tree/tree.native');
const { nodeArgument, wrap } = require('../tree/wrappers.js');

/**
 * @typedef {((node: object) => number) | { acceptNode(node: object): number } | null} Filter
 * @typedef {{ first: (id: number) => number, next: (id: number) => number }} Direction
 */

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];
const FORWARDS = { first: tree.firstChild, next: tree.nextSibling };
const BACKWARDS = { first: tree.lastChild, next: tree.previousSibling };

const NodeFilter = Object.freeze({
  FILTER_ACCEPT: ACCEPT,
  FILTER_REJECT: REJECT,
  FILTER_SKIP: SKIP,
  SHOW_ALL: 0xffffffff,
  SHOW_ELEMENT: 0x1,
  SHOW_ATTRIBUTE: 0x2,
  SHOW_TEXT: 0x4,
  SHOW_CDATA_SECTION: 0x8,
  SHOW_PROCESSING_INSTRUCTION: 0x40,
  SHOW_COMMENT: 0x80,
  SHOW_DOCUMENT: 0x100,
  SHOW_DOCUMENT_TYPE: 0x200,
  SHOW_DOCUMENT_FRAGMENT: 0x400,
});

/** @param {number} id @param {number} whatToShow @param {Filter} filter */
function filterNode(id, whatToShow, filter) {
  if ((whatToShow & (1 << (tree.nodeType(id) - 1))) === 0) return SKIP;
  if (!filter) return ACCEPT;
  return Number(typeof filter === 'function' ? filter(wrap(id)) : filter.acceptNode(wrap(id)));
}

class TreeWalker {
  #root;
  #current;
  #whatToShow;
  #filter;

  /**
   * @param {symbol} key
   * @param {number} root
   * @param {number} whatToShow
   * @param {Filter} filter
   */
  constructor(key, root, whatToShow, filter) {
    requireInternal(key, 'TreeWalker');
    this.#root = this.#current = root;
    this.#whatToShow = whatToShow;
    this.#filter = filter;
  }

  get root() {
    return wrap(this.#root);
  }

  get whatToShow() {
    return this.#whatToShow;
  }

  get filter() {
    return this.#filter;
  }

  get currentNode() {
    return wrap(this.#current);
  }

  set currentNode(node) {
    this.#current = nodeArgument(node, 'TreeWalker.currentNode');
  }

  parentNode() {
    let id = this.#parent(this.#current);
    while (id && this.#judge(id) !== ACCEPT) id = this.#parent(id);
    return this.#moveTo(id);
  }

  firstChild() {
    return this.#moveTo(this.#search(FORWARDS.first(this.#current), this.#current, FORWARDS));
  }

  lastChild() {
    return this.#moveTo(this.#search(BACKWARDS.first(this.#current), this.#current, BACKWARDS));
  }

  nextSibling() {
    return this.#sibling(FORWARDS);
  }

  previousSibling() {
    return this.#sibling(BACKWARDS);
  }

  nextNode() {
    const start = tree.firstChild(this.#current) || this.#over(this.#current, this.#root, FORWARDS);
    return this.#moveTo(this.#search(start, this.#root, FORWARDS));
  }

  previousNode() {
    let id = this.#current;
    while (id && id !== this.#root) {
      const sibling = tree.previousSibling(id);
      id = sibling || tree.parent(id);
      let verdict = id && this.#judge(id);
      if (sibling) {
        while (verdict !== REJECT && tree.lastChild(id)) verdict = this.#judge((id = tree.lastChild(id)));
      }
      if (verdict === ACCEPT) return this.#moveTo(id);
    }
    return null;
  }

  /** @param {Direction} direction */
  #sibling(direction) {
    for (let id = this.#current; this.#parent(id); id = tree.parent(id)) {
      const found = this.#search(direction.next(id), tree.parent(id), direction);
      if (found || this.#judge(tree.parent(id)) === ACCEPT) return this.#moveTo(found);
    }
    return null;
  }

  /**
   * The first accepted node from `id` on that is inside `bound`, looking into the nodes that are merely skipped.
   * @param {number} id
   * @param {number} bound
   * @param {Direction} direction
   */
  #search(id, bound, direction) {
    while (id) {
      const verdict = this.#judge(id);
      if (verdict === ACCEPT) break;
      id = (verdict !== REJECT && direction.first(id)) || this.#over(id, bound, direction);
    }
    return id;
  }

  /**
   * The next node inside `bound` that is not below `id`.
   * @param {number} id
   * @param {number} bound
   * @param {Direction} direction
   */
  #over(id, bound, direction) {
    for (; id && id !== bound; id = tree.parent(id)) {
      if (direction.next(id)) return direction.next(id);
    }
    return 0;
  }

  /** @param {number} id */
  #parent(id) {
    return id === this.#root ? 0 : tree.parent(id);
  }

  /** @param {number} id */
  #judge(id) {
    return filterNode(id, this.#whatToShow, this.#filter);
  }

  /** @param {number} id */
  #moveTo(id) {
    return id ? wrap((this.#current = id)) : null;
  }
}

defineInterface(TreeWalker);

module.exports = { ACCEPT, NodeFilter, TreeWalker, filterNode };
