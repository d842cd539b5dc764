'use strict';
// How the console shows nodes and lists of them, which have no properties of their own to show.

const { inspectCustom } = require('#web/webidl.js');
const tree = require('./tree.native');
const { idOf } = require('./wrappers.js');

/** @typedef {(value: unknown, options: object) => string} Inspect */

/**
 * An element is shown as its start tag.
 * @param {object} node
 */
function describeNode(node) {
  const id = idOf(node);
  const kind = tree.kindOf(id);
  if (kind === '#text') return `#text ${JSON.stringify(tree.text(id))}`;
  if (kind.startsWith('#document')) return kind;
  const markup = tree.outerHtml(id);
  return kind === '#comment' ? markup : markup.slice(0, markup.indexOf('>') + 1);
}

/**
 * @this {Iterable<unknown>}
 * @param {number} depth
 * @param {object} options
 * @param {Inspect} inspect
 */
function describeList(depth, options, inspect) {
  const items = [...this];
  return `${this.constructor.name}(${items.length}) ${inspect(items, { ...options, depth })}`;
}

/** @param {Function} Class */
function showAsNode(Class) {
  Object.defineProperty(Class.prototype, inspectCustom, {
    value() {
      return describeNode(this);
    },
    configurable: true,
  });
}

/** @param {Function} Class */
function showAsList(Class) {
  Object.defineProperty(Class.prototype, inspectCustom, { value: describeList, configurable: true });
}

module.exports = { showAsList, showAsNode };
