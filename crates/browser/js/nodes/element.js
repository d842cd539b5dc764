'use strict';
// https://dom.spec.whatwg.org/#interface-element

const { defineInterface, internal, requireArguments } = require('#web/webidl.js');
const { domError, domException, include, toText } = require('../base/idl.js');
const { adoptHandlerAttributes } = require('../events/handlers.js');
const attributes = require('../tree/attributes.js');
const { shadowOptions, shadowRoot } = require('../tree/components.native');
const { insert, replace } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { idOf, nodeArgument, oncePerNode, wrapOrNull } = require('../tree/wrappers.js');
const { xmlType } = require('../tree/xml.native');
const mixins = require('./mixins.js');
const { attributeNameFor, isAttributeName, splitName } = require('./names.js');
const { Node } = require('./node.js');
const { reflect } = require('./reflect.js');
const { ELEMENT } = require('./rendering-mixins.js');
const { toSelector } = require('./selectors.js');

const attributeMapOf = oncePerNode((id) => require('./attr.js').attributeMap(id));

class Element extends Node {
  /**
   * @param {symbol} key
   * @param {number} id
   * @param {ProxyHandler<Node>} [traps]
   */
  constructor(key, id, traps = undefined) {
    super(key, id, traps);
    // No listener can be added or called before the wrapper exists, so this is early enough for the markup's handlers.
    if (key === internal && tree.mayHaveHandlers(id)) adoptHandlerAttributes(id);
  }

  get namespaceURI() {
    return tree.elementName(idOf(this))[0] || null;
  }

  get prefix() {
    return tree.elementName(idOf(this))[1] || null;
  }

  get localName() {
    return tree.elementName(idOf(this))[2];
  }

  get tagName() {
    return tree.nodeName(idOf(this));
  }

  /** @returns {object} */
  get attributes() {
    return attributeMapOf(this);
  }

  hasAttributes() {
    return tree.attributeNames(idOf(this)).length > 0;
  }

  getAttributeNames() {
    return tree.attributeNames(idOf(this));
  }

  /** @param {string} name */
  getAttribute(name) {
    return tree.getAttribute(idOf(this), `${name}`);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  getAttributeNS(namespace, name) {
    const index = findIn(this, namespace, name);
    return index < 0 ? null : tree.attributeAt(idOf(this), index)[3];
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setAttribute(name, value) {
    const member = 'Element.setAttribute';
    requireArguments(arguments.length, 2, member);
    const id = idOf(this);
    name = attributeNameFor(id, `${name}`, member);
    value = `${value}`;
    const prefixed = name.includes(':') ? tree.findAttribute(id, name) : -1;
    if (prefixed < 0) return attributes.setAttribute(id, name, value);
    const [namespace, prefix, localName] = tree.attributeAt(id, prefixed);
    attributes.setAttributeIn(id, namespace, prefix, localName, value);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   * @param {string} value
   */
  setAttributeNS(namespace, name, value) {
    const member = 'Element.setAttributeNS';
    requireArguments(arguments.length, 3, member);
    attributes.setAttributeIn(idOf(this), ...splitName(namespace, `${name}`, isAttributeName, member), `${value}`);
  }

  /** @param {string} name */
  removeAttribute(name) {
    attributes.removeAttribute(idOf(this), `${name}`);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  removeAttributeNS(namespace, name) {
    attributes.removeAttributeAt(idOf(this), findIn(this, namespace, name));
  }

  /**
   * @param {string} name
   * @param {boolean} [force]
   */
  toggleAttribute(name, force = undefined) {
    const id = idOf(this);
    name = attributeNameFor(id, `${name}`, 'Element.toggleAttribute');
    const present = attributes.hasAttribute(id, name);
    const wanted = force === undefined ? !present : !!force;
    if (wanted !== present) attributes.setBooleanAttribute(id, name, wanted);
    return wanted;
  }

  /** @param {string} name */
  hasAttribute(name) {
    return attributes.hasAttribute(idOf(this), `${name}`);
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  hasAttributeNS(namespace, name) {
    return findIn(this, namespace, name) >= 0;
  }

  /**
   * @param {string} name
   * @returns {object | null}
   */
  getAttributeNode(name) {
    return attributeMapOf(this).getNamedItem(name);
  }

  /**
   * @param {object} attr
   * @returns {object | null}
   */
  setAttributeNode(attr) {
    return attributeMapOf(this).setNamedItem(attr);
  }

  /** @param {string | null} namespace @param {string} name @returns {object | null} */
  getAttributeNodeNS(namespace, name) {
    return attributeMapOf(this).getNamedItemNS(namespace, name);
  }

  /** @param {object} attr @returns {object | null} */
  setAttributeNodeNS(attr) {
    return attributeMapOf(this).setNamedItem(attr);
  }

  /** @param {any} attr @returns {object} */
  removeAttributeNode(attr) {
    if (attr?.ownerElement !== this)
      throw domError('NotFoundError', 'Element.removeAttributeNode', 'The node provided is owned by another element.');
    attributes.removeAttributeAt(idOf(this), findIn(this, attr.namespaceURI, attr.localName));
    return attr;
  }

  /** @param {string} selector */
  closest(selector) {
    return wrapOrNull(tree.closest(idOf(this), toSelector(selector, 'Element.closest')));
  }

  /** @param {string} selector */
  matches(selector) {
    return tree.matches(idOf(this), toSelector(selector, 'Element.matches'));
  }

  /** @param {string} selector */
  webkitMatchesSelector(selector) {
    return tree.matches(idOf(this), toSelector(selector, 'Element.webkitMatchesSelector'));
  }

  /** @returns {object | null} */
  get shadowRoot() {
    const root = shadowRoot(idOf(this));
    return wrapOrNull(root && !shadowOptions(root).closed ? root : 0);
  }

  /** @param {Record<string, unknown>} options @returns {object} */
  attachShadow(options) {
    return require('./shadow-root.js').attachShadow(idOf(this), options);
  }

  /** @returns {string} */
  get outerHTML() {
    return xmlType(idOf(this)) ? require('../tree/xml.js').write(idOf(this)) : tree.outerHtml(idOf(this));
  }

  set outerHTML(markup) {
    const id = idOf(this);
    const parent = tree.parent(id);
    if (!parent) return;
    if (tree.kindOf(parent) === '#document') {
      const problem = "This element's parent is a Document, which may not be modified.";
      throw domException(
        'NoModificationAllowedError',
        `Failed to set the 'outerHTML' property on 'Element': ${problem}`,
      );
    }
    const [previous, next] = [tree.previousSibling(id), tree.nextSibling(id)];
    mixins.withMarkup(parent, toText(markup), (fragment) => replace(parent, fragment, id, 'Element.outerHTML'));
    // Chromium joins the texts that meet at either end.
    for (const text of [next && tree.previousSibling(next), previous])
      require('./character-data.js').mergeWithNextText(text);
  }

  /**
   * @param {string} where
   * @param {Element} element
   */
  insertAdjacentElement(where, element) {
    const member = 'Element.insertAdjacentElement';
    const node = nodeArgument(element, member, 2);
    const [parent, next] = adjacentPlace(idOf(this), where, member);
    if (!parent) return null;
    insert(parent, node, next, member);
    return element;
  }

  /**
   * @param {string} where
   * @param {string} text
   */
  insertAdjacentText(where, text) {
    const member = 'Element.insertAdjacentText';
    const [parent, next] = adjacentPlace(idOf(this), where, member);
    if (parent) insert(parent, tree.createText(tree.documentOf(parent), `${text}`), next, member);
  }

  /**
   * @param {string} where
   * @param {string} markup
   */
  insertAdjacentHTML(where, markup) {
    const member = 'Element.insertAdjacentHTML';
    requireArguments(arguments.length, 2, member);
    const [parent, next] = adjacentPlace(idOf(this), where, member);
    if (!parent || tree.kindOf(parent) === '#document')
      throw domError('NoModificationAllowedError', member, 'The element has no parent.');
    const context = tree.kindOf(parent) === 'html' ? tree.documentOf(parent) : parent;
    mixins.withMarkup(context, `${markup}`, (fragment) => insert(parent, fragment, next, member));
  }
}

const { ChildNode, ElementSearches, ElementSiblings, Markup, ParentNode, Slottable, Unscopables } = mixins;
include(Element, ParentNode, ChildNode, ElementSiblings, ElementSearches, Markup, Slottable, Unscopables, ...ELEMENT);
reflect(Element, 'id className=class classList=class:tokens slot part:tokens role:nullable');
const ARIA_NAMES =
  'Atomic AutoComplete Busy Checked ColCount ColIndex ColSpan Current Description Disabled Expanded HasPopup Hidden ' +
  'Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ' +
  'ReadOnly Relevant Required RoleDescription RowCount RowIndex RowSpan Selected SetSize Sort ValueMax ValueMin ' +
  'ValueNow ValueText';
for (const name of ARIA_NAMES.split(' ')) reflect(Element, `aria${name}=aria-${name.toLowerCase()}:nullable`);
defineInterface(Element);

/**
 * @param {Element} element
 * @param {string | null} namespace
 * @param {string} name
 */
function findIn(element, namespace, name) {
  return tree.findAttributeIn(idOf(element), `${namespace ?? ''}`, `${name}`);
}

/**
 * @param {number} id
 * @param {string} where
 * @param {string} member
 * @returns {[parent: number, next: number]}
 */
function adjacentPlace(id, where, member) {
  switch (`${where}`.toLowerCase()) {
    case 'beforebegin':
      return [tree.parent(id), id];
    case 'afterbegin':
      return [id, tree.firstChild(id)];
    case 'beforeend':
      return [id, 0];
    case 'afterend':
      return [tree.parent(id), tree.nextSibling(id)];
    default: {
      const places = "'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'";
      throw domError('SyntaxError', member, `The value provided ('${where}') is not one of ${places}.`);
    }
  }
}

module.exports = { Element };
