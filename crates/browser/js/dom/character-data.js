'use strict';
// https://dom.spec.whatwg.org/#interface-characterdata

const { defineInterface, internal } = require('#web/webidl.js');
const { domError, include, toText } = require('./idl.js');
const { ChildNode, ElementSiblings } = require('./mixins.js');
const { insert, setData } = require('./mutations.js');
const { Node } = require('./node.js');
const tree = require('./tree.native');
const { PAGE, idOf, wrap } = require('./wrappers.js');

/**
 * The node's data before, inside and after a range.
 * @param {object} node
 * @param {number} offset
 * @param {number} count
 * @param {string} method
 */
function cut(node, offset, count, method) {
  const data = tree.text(idOf(node));
  const start = offset >>> 0;
  if (start > data.length) {
    throw domError(
      'IndexSizeError',
      `CharacterData.${method}`,
      `The offset ${start} is greater than the node's length (${data.length}).`,
    );
  }
  const end = start + (count >>> 0);
  return { before: data.slice(0, start), inside: data.slice(start, end), after: data.slice(end) };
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
    return cut(this, offset, count, 'substringData').inside;
  }

  /** @param {string} data */
  appendData(data) {
    setData(idOf(this), `${tree.text(idOf(this))}${data}`);
  }

  /**
   * @param {number} offset
   * @param {string} data
   */
  insertData(offset, data) {
    const { before, after } = cut(this, offset, 0, 'insertData');
    setData(idOf(this), `${before}${data}${after}`);
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  deleteData(offset, count) {
    const { before, after } = cut(this, offset, count, 'deleteData');
    setData(idOf(this), before + after);
  }

  /**
   * @param {number} offset
   * @param {number} count
   * @param {string} data
   */
  replaceData(offset, count, data) {
    const { before, after } = cut(this, offset, count, 'replaceData');
    setData(idOf(this), `${before}${data}${after}`);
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
    const rest = tree.createText(tree.documentOf(id), data.slice(offset));
    setData(id, data.slice(0, offset));
    if (tree.parent(id)) insert(tree.parent(id), rest, tree.nextSibling(id), member);
    return wrap(rest);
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

include(CharacterData, ChildNode, ElementSiblings);
for (const Class of [CharacterData, Text, Comment]) defineInterface(Class);

module.exports = { CharacterData, Comment, Text };
