'use strict';
// https://dom.spec.whatwg.org/#interface-node

const { EventTarget, makeEventTarget } = require('#web/events.js');
const { defineInterface, inspectCustom, internal, requireArguments } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const components = require('../tree/components.native');
const mutations = require('../tree/mutations.js');
const { baseUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { NODE_TYPES, bind, findId, idOf, nodeArgument, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');

const { DOCUMENT_NODE, DOCUMENT_TYPE_NODE, ELEMENT_NODE, TEXT_NODE } = NODE_TYPES;
const POSITIONS = {
  DOCUMENT_POSITION_DISCONNECTED: 1,
  DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4,
  DOCUMENT_POSITION_CONTAINS: 8,
  DOCUMENT_POSITION_CONTAINED_BY: 16,
  DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC: 32,
};

const childNodesOf = oncePerNode((id) => require('../tree/lists.js').liveNodes(() => tree.children(id)));

/** @param {number} id */
function hasTextContent(id) {
  const type = tree.nodeType(id);
  return type !== DOCUMENT_NODE && type !== DOCUMENT_TYPE_NODE;
}

class Node extends EventTarget {
  /**
   * @param {symbol} key
   * @param {number} id
   * @param {ProxyHandler<Node>} [traps] For the few elements that have indexed or named properties.
   */
  constructor(key, id, traps = undefined) {
    if (key !== internal) return require('./custom-registry.js').elementFor(new.target);
    super();
    const node = traps ? new Proxy(this, traps) : this;
    if (traps) makeEventTarget(node);
    bind(node, id);
    return node;
  }

  get nodeType() {
    return tree.nodeType(idOf(this));
  }

  get nodeName() {
    return tree.nodeName(idOf(this));
  }

  get baseURI() {
    return baseUrl();
  }

  get isConnected() {
    return tree.isConnected(idOf(this));
  }

  /** @returns {Node | null} */
  get ownerDocument() {
    const id = idOf(this);
    const document = tree.documentOf(id);
    return document === id ? null : wrap(document);
  }

  /** @param {{ composed?: boolean }} [options] @returns {Node} */
  getRootNode(options = undefined) {
    return wrap(
      options?.composed ? (components.shadowInclusiveAncestors(idOf(this)).at(-1) ?? 0) : components.rootOf(idOf(this)),
    );
  }

  /** @returns {Node | null} */
  get parentNode() {
    return wrapOrNull(tree.parent(idOf(this)));
  }

  /** @returns {Node | null} */
  get parentElement() {
    const parent = tree.parent(idOf(this));
    return parent && tree.nodeType(parent) === ELEMENT_NODE ? wrap(parent) : null;
  }

  hasChildNodes() {
    return tree.firstChild(idOf(this)) !== 0;
  }

  /** @returns {object} */
  get childNodes() {
    return childNodesOf(this);
  }

  /** @returns {Node | null} */
  get firstChild() {
    return wrapOrNull(tree.firstChild(idOf(this)));
  }

  /** @returns {Node | null} */
  get lastChild() {
    return wrapOrNull(tree.lastChild(idOf(this)));
  }

  /** @returns {Node | null} */
  get previousSibling() {
    return wrapOrNull(tree.previousSibling(idOf(this)));
  }

  /** @returns {Node | null} */
  get nextSibling() {
    return wrapOrNull(tree.nextSibling(idOf(this)));
  }

  get nodeValue() {
    const id = idOf(this);
    return mutations.holdsData(id) ? tree.text(id) : null;
  }

  set nodeValue(value) {
    const id = idOf(this);
    if (mutations.holdsData(id)) mutations.setData(id, `${value ?? ''}`);
  }

  get textContent() {
    const id = idOf(this);
    return hasTextContent(id) ? tree.text(id) : null;
  }

  set textContent(value) {
    const id = idOf(this);
    const text = `${value ?? ''}`;
    if (mutations.replaceUnwatchedText(id, text, false)) return;
    if (mutations.holdsData(id)) mutations.setData(id, text);
    else if (hasTextContent(id)) mutations.replaceAllWithText(id, text);
  }

  normalize() {
    /** @param {number} id */
    const isText = (id) => id !== 0 && tree.nodeType(id) === TEXT_NODE;
    for (const text of tree.subtree(idOf(this)).slice(1).filter(isText)) {
      const [previous, data] = [tree.previousSibling(text), tree.text(text)];
      if (data && !isText(previous)) continue;
      if (data) {
        const { length } = tree.text(previous);
        mutations.replaceData(previous, length, 0, data);
        mutations.edits.ranges?.joining(text, previous, length);
      }
      mutations.remove(text);
    }
  }

  /** @returns {Node} */
  cloneNode(deep = false) {
    const id = idOf(this);
    if (components.shadowHost(id))
      throw domError('NotSupportedError', 'Node.cloneNode', 'ShadowRoot nodes are not clonable.');
    return copyOf(id, tree.documentOf(id), !!deep);
  }

  /** @param {string | null} prefix */
  lookupNamespaceURI(prefix) {
    return namespacesAround(idOf(this)).find((each) => each[0] === (prefix ?? ''))?.[1] || null;
  }

  /** @param {string | null} namespace */
  lookupPrefix(namespace) {
    return namespacesAround(idOf(this)).find((each) => each[0] && each[1] === namespace)?.[0] ?? null;
  }

  /** @param {Node | null} other */
  isEqualNode(other) {
    return other != null && tree.isEqual(idOf(this), nodeArgument(other, 'Node.isEqualNode'));
  }

  /** @param {Node | null} other */
  isSameNode(other) {
    return idOf(this) === findId(other);
  }

  /** @param {Node} other */
  compareDocumentPosition(other) {
    return comparePosition(idOf(this), nodeArgument(other, 'Node.compareDocumentPosition'));
  }

  /** @param {Node | null} other */
  contains(other) {
    return other != null && tree.contains(idOf(this), nodeArgument(other, 'Node.contains'));
  }

  /**
   * @param {Node} node
   * @param {Node | null} child
   */
  insertBefore(node, child) {
    const member = 'Node.insertBefore';
    requireArguments(arguments.length, 2, member);
    const [parent, added] = [idOf(this), nodeArgument(node, member)];
    mutations.insert(parent, added, child == null ? 0 : nodeArgument(child, member, 2), member);
    return node;
  }

  /** @param {Node} node */
  appendChild(node) {
    const member = 'Node.appendChild';
    requireArguments(arguments.length, 1, member);
    mutations.insert(idOf(this), nodeArgument(node, member), 0, member);
    return node;
  }

  /**
   * @param {Node} node
   * @param {Node} child
   */
  replaceChild(node, child) {
    const member = 'Node.replaceChild';
    requireArguments(arguments.length, 2, member);
    mutations.replace(idOf(this), nodeArgument(node, member), nodeArgument(child, member, 2), member);
    return child;
  }

  /** @param {Node} child */
  removeChild(child) {
    const member = 'Node.removeChild';
    requireArguments(arguments.length, 1, member);
    const id = nodeArgument(child, member);
    if (tree.parent(id) !== idOf(this))
      throw domError('NotFoundError', member, 'The node to be removed is not a child of this node.');
    mutations.remove(id, member);
    return child;
  }
}

defineInterface(Node, { constants: { ...NODE_TYPES, ...POSITIONS } });
Object.defineProperty(Node.prototype, inspectCustom, { value: describeNode, configurable: true });

/** How the console shows a node. An element is shown as its start tag. @this {Node} */
function describeNode() {
  const id = idOf(this);
  const kind = tree.kindOf(id);
  if (kind === '#text') return `#text ${JSON.stringify(tree.text(id))}`;
  if (kind.startsWith('#document')) return kind;
  const markup = tree.outerHtml(id);
  return kind === '#comment' ? markup : markup.slice(0, markup.indexOf('>') + 1);
}

/** @param {number} id @param {number} document @param {boolean} deep @returns {Node} */
function copyOf(id, document, deep) {
  const copy = tree.clone(id, document, deep);
  if (tree.hasNotices()) mutations.finishMutation();
  mutations.edits.reactions?.upgradeWithin(copy);
  return wrap(copy);
}

/** @param {number} id @returns {string[][]} prefixes with their namespaces, the nearest first */
function namespacesAround(id) {
  const elements =
    tree.nodeType(id) === DOCUMENT_NODE
      ? tree.childElements(id)
      : tree.inclusiveAncestors(id).filter((each) => tree.nodeType(each) === ELEMENT_NODE);
  return elements.flatMap((element) => {
    const [namespace, prefix] = tree.elementName(element);
    const declarations = tree.attributeNames(element).filter((name) => /^xmlns(:|$)/.test(name));
    return [
      [prefix, namespace],
      ...declarations.map((name) => [name.slice('xmlns:'.length), tree.getAttribute(element, name) ?? '']),
    ];
  });
}

/**
 * Where `other` lies, seen from `id`.
 * @param {number} id
 * @param {number} other
 */
function comparePosition(id, other) {
  const { DOCUMENT_POSITION_PRECEDING: preceding, DOCUMENT_POSITION_FOLLOWING: following } = POSITIONS;
  if (id === other) return 0;
  const ours = tree.inclusiveAncestors(id).reverse();
  const theirs = tree.inclusiveAncestors(other).reverse();
  if (ours[0] !== theirs[0]) {
    const apart = POSITIONS.DOCUMENT_POSITION_DISCONNECTED | POSITIONS.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC;
    return apart | (tree.isOlder(theirs[0], ours[0]) ? preceding : following);
  }
  let fork = 1;
  while (ours[fork] === theirs[fork]) fork++;
  if (fork === ours.length) return POSITIONS.DOCUMENT_POSITION_CONTAINED_BY | following;
  if (fork === theirs.length) return POSITIONS.DOCUMENT_POSITION_CONTAINS | preceding;
  const siblings = tree.children(ours[fork - 1]);
  return siblings.indexOf(theirs[fork]) < siblings.indexOf(ours[fork]) ? preceding : following;
}

module.exports = { Node, copyOf };
