'use strict';
// https://dom.spec.whatwg.org/#interface-range

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { rootOf } = require('../tree/components.native');
const live = require('../tree/live-ranges.js');
const { checkInsertion, edits, holdsData, insert, remove, replaceAll, replaceData } = require('../tree/mutations.js');
const { markStarted } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, nodeArgument, wrap } = require('../tree/wrappers.js');
const { splitText } = require('./character-data.js');

/** @import { RangeBounds, BoundaryPoint } from '../tree/live-ranges.js' */

const { compare, indexOf, lengthOf } = live;
const [START_TO_START, START_TO_END, END_TO_END, END_TO_START] = [0, 1, 2, 3];

/** @type {(range: AbstractRange) => RangeBounds} */
let boundsOf;

class AbstractRange {
  #bounds;

  static {
    boundsOf = (range) => range.#bounds;
  }

  /** @param {symbol} key @param {RangeBounds} bounds */
  constructor(key, bounds) {
    requireInternal(key, 'AbstractRange');
    this.#bounds = bounds;
  }

  get startContainer() {
    return wrap(this.#bounds.start[0]);
  }

  get startOffset() {
    return this.#bounds.start[1];
  }

  get endContainer() {
    return wrap(this.#bounds.end[0]);
  }

  get endOffset() {
    return this.#bounds.end[1];
  }

  get collapsed() {
    return `${this.#bounds.start}` === `${this.#bounds.end}`;
  }
}

class StaticRange extends AbstractRange {
  /** @param {Record<string, any>} init */
  constructor({ startContainer, startOffset, endContainer, endOffset }) {
    const [first, last] = [startContainer, endContainer].map((node) => nodeArgument(node, 'StaticRange'));
    super(internal, { start: [first, startOffset >>> 0], end: [last, endOffset >>> 0] });
  }
}

/** @param {unknown} given @param {number} offset @param {string} member @returns {BoundaryPoint} */
function toPoint(given, offset, member) {
  const node = nodeArgument(given, member);
  if (tree.kindOf(node) === '#doctype')
    throw domError('InvalidNodeTypeError', member, `The node provided is of type '${tree.nodeName(node)}'.`);
  if (offset >>> 0 > lengthOf(node))
    throw domError('IndexSizeError', member, `There is no child at offset ${offset >>> 0}.`);
  return [node, offset >>> 0];
}

/** @param {unknown} given @param {number} shift 1 for the point after it. @param {string} member @returns {BoundaryPoint} */
function pointBeside(given, shift, member) {
  const node = nodeArgument(given, member);
  if (!tree.parent(node)) throw domError('InvalidNodeTypeError', member, 'the given Node has no parent.');
  return [tree.parent(node), indexOf(node) + shift];
}

/** @param {AbstractRange} range @param {Partial<RangeBounds>} points If they cross, the range collapses. */
function setBounds(range, { start, end }) {
  const bounds = Object.assign(boundsOf(range), start && { start }, end && { end });
  if (rootOf(bounds.start[0]) !== rootOf(bounds.end[0]) || compare(bounds.start, bounds.end) > 0)
    bounds.start = bounds.end = start ?? bounds.end;
  bounds.onChange?.();
}

/** @param {RangeBounds} bounds */
const commonAncestor = ({ start, end }) =>
  tree.inclusiveAncestors(start[0]).find((node) => tree.contains(node, end[0])) ?? start[0];

/**
 * Copies or moves what lies between two points into `into`, or deletes it if that is 0.
 * @param {RangeBounds} bounds @param {number} into @param {boolean} moves
 * @param {boolean} [isEnd] Whether this is the part of a range that leads to its end.
 */
function collectContents({ start, end }, into, moves, isEnd = undefined) {
  const ancestor = commonAncestor({ start, end });
  /** @param {number} node @param {boolean} deep */
  const copyOf = (node, deep) => tree.clone(node, tree.documentOf(into), deep);
  /** @param {number} node @param {number} next */
  const add = (node, next) => (insert(into, node, next, 'Range.extractContents'), node);
  if (holdsData(ancestor)) {
    if (into) tree.setText(add(copyOf(ancestor, false), 0), tree.text(ancestor).slice(start[1], end[1]));
    if (moves) replaceData(ancestor, start[1], end[1] - start[1], '');
    return;
  }
  const children = tree.children(ancestor);
  const [first, last] = [start, end].map(([node]) => children.find((child) => tree.contains(child, node)));
  const whole = children.slice(first ? children.indexOf(first) + 1 : start[1], last ? children.indexOf(last) : end[1]);
  /** @param {number} child @param {RangeBounds} part @param {boolean} towardsEnd */
  const collectPart = (child, part, towardsEnd) =>
    collectContents(part, into && !holdsData(child) ? add(copyOf(child, false), 0) : into, moves, towardsEnd);
  // Chromium works outwards from each end, and takes the children between the two last. Mutation records show that.
  if (first) collectPart(first, { start, end: [first, lengthOf(first)] }, false);
  if (last) collectPart(last, { start: [last, 0], end }, true);
  let next = last && into ? tree.lastChild(into) : 0;
  const isBackwards = isEnd && last;
  for (const child of isBackwards ? whole.reverse() : whole) {
    if (into) add(moves ? child : copyOf(child, true), next);
    else remove(child);
    if (into && isBackwards) next = tree.previousSibling(next);
  }
}

/** @param {AbstractRange} range @param {boolean} moves @param {boolean} [keeps] False to get no fragment. */
function contentsOf(range, moves, keeps = true) {
  const { start, end } = boundsOf(range);
  const fragment = keeps ? tree.createFragment(tree.documentOf(start[0])) : 0;
  const ancestor = commonAncestor({ start, end });
  const outermost = tree.inclusiveAncestors(start[0]).find((node) => tree.parent(node) === ancestor);
  /** @type {BoundaryPoint} */
  const rest = outermost ? [ancestor, indexOf(outermost) + 1] : start;
  if (!range.collapsed) collectContents({ start, end }, fragment, moves);
  if (moves) setBounds(range, { start: rest, end: rest });
  return fragment;
}

/** @param {AbstractRange} range @param {number} node */
function insertAtStart(range, node) {
  const [member, bounds] = ['Range.insertNode', boundsOf(range)];
  const [container, offset] = bounds.start;
  const isText = tree.kindOf(container) === '#text';
  const parent = isText ? tree.parent(container) || container : container;
  checkInsertion(node === container ? container : parent, node, 'before', 0, member);
  let next = isText ? splitText(container, offset) : (tree.children(container)[offset] ?? 0);
  if (next === node) next = tree.nextSibling(node);
  remove(node);
  const wasCollapsed = range.collapsed;
  insert(parent, node, next, member);
  if (wasCollapsed) setBounds(range, { end: [parent, next ? indexOf(next) : lengthOf(parent)] });
}

class Range extends AbstractRange {
  constructor() {
    super(internal, { start: [PAGE, 0], end: [PAGE, 0] });
    edits.ranges = live;
    live.track(boundsOf(this));
  }

  get commonAncestorContainer() {
    return wrap(commonAncestor(boundsOf(this)));
  }

  /** @param {object} node @param {number} offset */
  setStart(node, offset) {
    setBounds(this, { start: toPoint(node, offset, 'Range.setStart') });
  }

  /** @param {object} node @param {number} offset */
  setEnd(node, offset) {
    setBounds(this, { end: toPoint(node, offset, 'Range.setEnd') });
  }

  /** @param {object} node */
  setStartBefore(node) {
    setBounds(this, { start: pointBeside(node, 0, 'Range.setStartBefore') });
  }

  /** @param {object} node */
  setStartAfter(node) {
    setBounds(this, { start: pointBeside(node, 1, 'Range.setStartAfter') });
  }

  /** @param {object} node */
  setEndBefore(node) {
    setBounds(this, { end: pointBeside(node, 0, 'Range.setEndBefore') });
  }

  /** @param {object} node */
  setEndAfter(node) {
    setBounds(this, { end: pointBeside(node, 1, 'Range.setEndAfter') });
  }

  collapse(toStart = false) {
    const point = boundsOf(this)[toStart ? 'start' : 'end'];
    setBounds(this, { start: point, end: point });
  }

  /** @param {object} node */
  selectNode(node) {
    setBounds(this, { start: pointBeside(node, 0, 'Range.selectNode'), end: pointBeside(node, 1, 'Range.selectNode') });
  }

  /** @param {object} node */
  selectNodeContents(node) {
    const start = toPoint(node, 0, 'Range.selectNodeContents');
    setBounds(this, { start, end: [start[0], lengthOf(start[0])] });
  }

  /** @param {number} how @param {Range} other */
  compareBoundaryPoints(how, other) {
    const [own, theirs] = [
      boundsOf(this)[how === START_TO_END || how === END_TO_END ? 'end' : 'start'],
      boundsOf(other)[how >= END_TO_END ? 'end' : 'start'],
    ];
    if (rootOf(own[0]) !== rootOf(theirs[0]))
      throw domError(
        'WrongDocumentError',
        'Range.compareBoundaryPoints',
        'The source range is in a different document than this range.',
      );
    return compare(own, theirs);
  }

  /** @param {object} node @param {number} offset */
  comparePoint(node, offset) {
    const [member, { start, end }] = ['Range.comparePoint', boundsOf(this)];
    if (rootOf(nodeArgument(node, member)) !== rootOf(start[0]))
      throw domError('WrongDocumentError', member, 'The node provided and the Range are not in the same tree.');
    const point = toPoint(node, offset, member);
    return compare(point, start) < 0 ? -1 : Number(compare(point, end) > 0);
  }

  /** @param {object} node @param {number} offset */
  isPointInRange(node, offset) {
    return (
      rootOf(nodeArgument(node, 'Range.isPointInRange')) === rootOf(boundsOf(this).start[0]) &&
      this.comparePoint(node, offset) === 0
    );
  }

  /** @param {object} node */
  intersectsNode(node) {
    const [member, { start, end }] = ['Range.intersectsNode', boundsOf(this)];
    const id = nodeArgument(node, member);
    if (rootOf(id) !== rootOf(start[0])) return false;
    return (
      !tree.parent(id) ||
      (compare(pointBeside(node, 0, member), end) < 0 && compare(pointBeside(node, 1, member), start) > 0)
    );
  }

  cloneContents() {
    return wrap(contentsOf(this, false));
  }

  extractContents() {
    return wrap(contentsOf(this, true));
  }

  deleteContents() {
    contentsOf(this, true, false);
  }

  /** @param {object} node */
  insertNode(node) {
    insertAtStart(this, nodeArgument(node, 'Range.insertNode'));
  }

  /** @param {object} node */
  surroundContents(node) {
    const [member, { start, end }] = ['Range.surroundContents', boundsOf(this)];
    const [first, last] = [start[0], end[0]].map((each) => (tree.kindOf(each) === '#text' ? tree.parent(each) : each));
    if (first !== last)
      throw domError('InvalidStateError', member, 'The Range has partially selected a non-Text node.');
    const [wrapper, contents] = [nodeArgument(node, member), contentsOf(this, true)];
    replaceAll(wrapper, 0);
    insertAtStart(this, wrapper);
    insert(wrapper, contents, 0, member);
    setBounds(this, { start: pointBeside(node, 0, member), end: pointBeside(node, 1, member) });
  }

  cloneRange() {
    const [copy, { start, end }] = [new Range(), boundsOf(this)];
    setBounds(copy, { start, end });
    return copy;
  }

  detach() {}

  getClientRects() {
    return require('../style/range-rects.js').rangeClientRects(boundsOf(this), commonAncestor(boundsOf(this)));
  }

  getBoundingClientRect() {
    return require('../style/range-rects.js').rangeBoundingRect(boundsOf(this), commonAncestor(boundsOf(this)));
  }

  /** @param {string} markup Unlike with `innerHTML`, its scripts will run. */
  createContextualFragment(markup) {
    const [node] = boundsOf(this).start;
    const fragment = tree.parseFragment((holdsData(node) && tree.parent(node)) || node, `${markup}`);
    for (const script of tree.queryAll(fragment, 'script')) markStarted(script, false);
    edits.reactions?.upgradeWithin(fragment);
    return wrap(fragment);
  }

  toString() {
    const { start, end } = boundsOf(this);
    const partOf = (/** @type {number} */ text) => {
      if (compare([text, lengthOf(text)], start) < 0 || compare([text, 0], end) > 0) return '';
      return tree.text(text).slice(text === start[0] ? start[1] : 0, text === end[0] ? end[1] : undefined);
    };
    return tree
      .subtree(commonAncestor({ start, end }))
      .filter((node) => tree.kindOf(node) === '#text')
      .map(partOf)
      .join('');
  }
}

defineInterface(AbstractRange);
defineInterface(StaticRange);
defineInterface(Range, { constants: { START_TO_START, START_TO_END, END_TO_END, END_TO_START } });

module.exports = { AbstractRange, Range, StaticRange, boundsOf, setBounds, toPoint };
