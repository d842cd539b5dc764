'use strict';
// https://dom.spec.whatwg.org/#interface-characterdata

const { defineInterface, internal } = require('#web/webidl.js');
const { domError, include, toText } = require('../base/idl.js');
const { edits, insert, remove, replaceData, setData } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { PAGE, idOf, wrap } = require('../tree/wrappers.js');
const { ChildNode, ElementSiblings, Slottable } = require('./mixins.js');
const { Node } = require('./node.js');

/**
 * The node's id, with the offset and the count as integers. Throws if the offset is past the end of its data.
 * @param {object} node
 * @param {number} offset
 * @param {number} count
 * @param {string} method
 */
function checkedSpan(node, offset, count, method) {
  const data = tree.text(idOf(node));
  const start = offset >>> 0;
  if (start > data.length) {
    throw domError(
      'IndexSizeError',
      `CharacterData.${method}`,
      `The offset ${start} is greater than the node's length (${data.length}).`,
    );
  }
  return /** @type {const} */ ([idOf(node), start, count >>> 0]);
}

/** @param {number} id @param {number} offset @returns {number} the new node, with what came after `offset` */
function splitText(id, offset) {
  const rest = tree.createText(tree.documentOf(id), tree.text(id).slice(offset));
  const [parent, { ranges }] = [tree.parent(id), edits];
  // Chromium shortens the text before it inserts the rest, and mutation records show that order.
  if (parent) ranges?.movedData(id, offset, rest, -offset);
  replaceData(id, offset, Infinity, '');
  if (parent) insert(parent, rest, tree.nextSibling(id), 'Text.splitText');
  if (parent) ranges?.splitOff(rest);
  return rest;
}

/** @param {number} id Any node, or 0. */
function mergeWithNextText(id) {
  const next = id && tree.kindOf(id) === '#text' && tree.nextSibling(id);
  if (!next || tree.kindOf(next) !== '#text') return;
  replaceData(id, tree.text(id).length, 0, tree.text(next));
  remove(next);
}

class CharacterData extends Node {
  get data() {
    return tree.text(idOf(this));
  }

  set data(value) {
    setData(idOf(this), toText(value));
  }

  get length() {
    return tree.text(idOf(this)).length;
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  substringData(offset, count) {
    const [id, start, length] = checkedSpan(this, offset, count, 'substringData');
    return tree.text(id).slice(start, start + length);
  }

  /** @param {string} data */
  appendData(data) {
    replaceData(idOf(this), tree.text(idOf(this)).length, 0, `${data}`);
  }

  /**
   * @param {number} offset
   * @param {string} data
   */
  insertData(offset, data) {
    replaceData(...checkedSpan(this, offset, 0, 'insertData'), `${data}`);
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  deleteData(offset, count) {
    replaceData(...checkedSpan(this, offset, count, 'deleteData'), '');
  }

  /**
   * @param {number} offset
   * @param {number} count
   * @param {string} data
   */
  replaceData(offset, count, data) {
    replaceData(...checkedSpan(this, offset, count, 'replaceData'), `${data}`);
  }
}

class Text extends CharacterData {
  /** @param {unknown} data Or the internal key, to wrap the node `id`. */
  constructor(data = '', id = 0) {
    super(internal, data === internal ? id : tree.createText(PAGE, `${data}`));
  }

  /** @param {number} offset */
  splitText(offset) {
    const member = 'Text.splitText';
    const id = idOf(this);
    const data = tree.text(id);
    offset >>>= 0;
    if (offset > data.length)
      throw domError('IndexSizeError', member, `The offset ${offset} is larger than the Text node's length.`);
    return wrap(splitText(id, offset));
  }

  get wholeText() {
    /** @param {number} id */
    const isText = (id) => id !== 0 && tree.kindOf(id) === '#text';
    let id = idOf(this);
    while (isText(tree.previousSibling(id))) id = tree.previousSibling(id);
    let whole = '';
    for (; isText(id); id = tree.nextSibling(id)) whole += tree.text(id);
    return whole;
  }
}

class Comment extends CharacterData {
  /** @param {unknown} data Or the internal key, to wrap the node `id`. */
  constructor(data = '', id = 0) {
    super(internal, data === internal ? id : tree.createComment(PAGE, `${data}`));
  }
}

class ProcessingInstruction extends CharacterData {
  get target() {
    return tree.nodeName(idOf(this));
  }
}

include(CharacterData, ChildNode, ElementSiblings);
include(Text, Slottable);
for (const Class of [CharacterData, Text, Comment, ProcessingInstruction]) defineInterface(Class);

module.exports = { CharacterData, Comment, ProcessingInstruction, Text, mergeWithNextText, splitText };
