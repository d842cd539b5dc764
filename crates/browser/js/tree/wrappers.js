'use strict';
// The objects that stand for nodes. The tree itself is native, and our own algorithms name its nodes by number; a node
// gets its object when the program first sees it, and keeps it. A node is freed once no number in the heap leads to it,
// so its number must not be kept in another form, such as in a string or a typed array.

const { internal, isObject, typeError } = require('#web/webidl.js');
const hooks = require('../base/hooks.js');
const { shared } = require('../base/shared.js');
const tree = require('./tree.native');

/** @typedef {InstanceType<typeof import('../nodes/node.js').Node>} Node */

/** The id of this window's document. */
const PAGE = tree.pageDocument();
const HTML = 'http://www.w3.org/1999/xhtml';

const NODE_TYPES = {
  ELEMENT_NODE: 1,
  ATTRIBUTE_NODE: 2,
  TEXT_NODE: 3,
  CDATA_SECTION_NODE: 4,
  ENTITY_REFERENCE_NODE: 5,
  ENTITY_NODE: 6,
  PROCESSING_INSTRUCTION_NODE: 7,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
  NOTATION_NODE: 12,
};

/** @type {Map<number, unknown>[]} `src/dom/collection.rs` reads this. */
const nodeTables = shared('node tables', () => []);

/**
 * Makes a map by node that keeps no node alive, and loses the entry of one that is freed. Never list or count its entries.
 * @returns {Map<number, any>}
 */
function nodeTable() {
  const table = new Map();
  nodeTables.push(table);
  return table;
}

/** @type {Map<number, Node>} */
const wrappers = shared('wrappers', nodeTable);

// Returning the argument lets a subclass put its private field on an object that exists already.
class ReturnsArgument {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class NodeId extends ReturnsArgument {
  #id;

  /**
   * @param {object} node
   * @param {number} id
   */
  constructor(node, id) {
    super(node);
    this.#id = id;
  }

  /**
   * @param {unknown} value
   * @returns {number} 0 if it is not a node
   */
  static find(value) {
    return isObject(value) && #id in value ? value.#id : 0;
  }

  /** @param {object} node */
  static of(node) {
    if (#id in node) return node.#id;
    throw new TypeError('Illegal invocation');
  }
}

/**
 * @param {Node} node
 * @param {number} id
 */
function bind(node, id) {
  wrappers.set(id, node);
  return new NodeId(node, id);
}

/**
 * @param {number} id
 * @returns {Node}
 */
function wrap(id) {
  return (
    wrappers.get(id) ??
    (tree.documentOf(id) === PAGE
      ? create(id)
      : require('./page.js').requireFor(id, 'browser/tree/wrappers.js').create(id))
  );
}

/** @param {number} id @returns {Node} */
function create(id) {
  return new (hooks.interfaceFor(tree.kindOf(id)))(internal, id);
}

/** @param {number} id */
function wrapOrNull(id) {
  return id ? wrap(id) : null;
}

/**
 * @param {unknown} value
 * @param {string} member
 * @param {number} [position]
 */
function nodeArgument(value, member, position = 1) {
  const id = NodeId.find(value);
  if (!id) throw typeError(member, `parameter ${position} is not of type 'Node'.`);
  return id;
}

/** @param {unknown} value @param {string} member */
function elementArgument(value, member) {
  const id = NodeId.find(value);
  if (!id || tree.nodeType(id) !== NODE_TYPES.ELEMENT_NODE)
    throw typeError(member, "parameter 1 is not of type 'Element'.");
  return id;
}

/**
 * Makes an accessor such as `classList`, which must give the same object each time.
 * @template T
 * @param {(id: number) => T} make
 * @returns {(node: object) => T}
 */
function oncePerNode(make) {
  /** @type {Map<number, T>} */
  const made = nodeTable();
  return (node) => {
    const id = NodeId.of(node);
    if (!made.has(id)) made.set(id, make(id));
    return /** @type {T} */ (made.get(id));
  };
}

module.exports = {
  ...NODE_TYPES,
  HTML,
  NODE_TYPES,
  PAGE,
  bind,
  create,
  elementArgument,
  findId: NodeId.find,
  idOf: NodeId.of,
  nodeArgument,
  nodeTable,
  nodeTables,
  oncePerNode,
  wrap,
  wrapOrNull,
};
