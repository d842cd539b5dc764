'use strict';
// Documents, and the other nodes that are neither elements nor text: https://dom.spec.whatwg.org/#interface-document

const { defineEventHandlers, stateOf } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { asciiLowerCase, collapseWhitespace, domError, include } = require('../base/idl.js');
const { GLOBAL_EVENTS } = require('../events/handlers.js');
const { setIs } = require('../tree/components.native');
const { adopt, edits, finishMutation, insert, remove, replace, replaceAllWithText } = require('../tree/mutations.js');
const { page } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { HTML, PAGE, idOf, nodeArgument, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');
const xml = require('../tree/xml.native');
const { ChildNode, ElementById, ElementSearches, ParentNode, Unscopables } = require('./mixins.js');
const { isAttributeName, isElementName, splitName } = require('./names.js');
const { Node, copyOf } = require('./node.js');
const { DOCUMENT, EDITING, ROOT } = require('./rendering-mixins.js');

/** @param {string} selector */
function collection(selector) {
  return oncePerNode((id) => require('../tree/lists.js').liveQuery(id, selector));
}

const formsOf = collection('form');
const imagesOf = collection('img');
const linksOf = collection(':any-link');
const scriptsOf = collection('script');
const implementationOf = oncePerNode(() => new DOMImplementation(internal));

/**
 * @param {number} document
 * @param {string} name
 */
function childOfRoot(document, name) {
  const [root] = tree.childElements(document);
  return (root && tree.childElements(root).find((child) => tree.kindOf(child) === name)) || 0;
}

/** @param {number} [document] */
function bodyOf(document = PAGE) {
  return childOfRoot(document, 'body');
}

/** @param {object} document */
function isPage(document) {
  return idOf(document) === PAGE;
}

/** The types that `createEvent` takes, in lower case, and their interfaces. */
const LEGACY_EVENT_TYPES =
  /^(?:htmlevents|events?|(?:ui|mouse)events?|(?:custom|focus|keyboard|message|hashchange|text)event)$/;

const cookieUrl = () => (/^https?:/.test(page.url) ? page.url : (page.inheritedBase ?? page.origin));

class Document extends Node {
  /** @param {unknown} [key] The internal key, to wrap the node `id`. */
  constructor(key = undefined, id = 0) {
    super(internal, key === internal ? id : xml.createXmlDocument('application/xml'));
  }

  get URL() {
    return isPage(this) ? page.url : 'about:blank';
  }

  get documentURI() {
    return this.URL;
  }

  get compatMode() {
    return tree.isInQuirksMode(idOf(this)) ? 'BackCompat' : 'CSS1Compat';
  }

  get contentType() {
    return xml.xmlType(idOf(this)) ?? 'text/html';
  }

  /** The server sends no `Last-Modified`, so this is the present, in local time. */
  get lastModified() {
    const now = new Date();
    const two = (/** @type {number} */ number) => `${number}`.padStart(2, '0');
    const time = [now.getHours(), now.getMinutes(), now.getSeconds()].map(two).join(':');
    return `${two(now.getMonth() + 1)}/${two(now.getDate())}/${now.getFullYear()} ${time}`;
  }

  get referrer() {
    return isPage(this) ? page.referrer : '';
  }

  get readyState() {
    return isPage(this) ? page.readyState : 'complete';
  }

  get hidden() {
    return !isPage(this) || !!page.isHidden;
  }

  get visibilityState() {
    return isPage(this) && !page.isHidden ? 'visible' : 'hidden';
  }

  get defaultView() {
    return isPage(this) && !page.isClosed ? globalThis : null;
  }

  /** @returns {object | null} */
  get location() {
    return isPage(this) ? require('../navigation/location.js').location : null;
  }

  set location(url) {
    if (isPage(this)) require('../navigation/navigate.js').navigate(`${url}`);
  }

  get implementation() {
    return implementationOf(this);
  }

  get doctype() {
    return wrapOrNull(tree.children(idOf(this)).find((child) => tree.kindOf(child) === '#doctype') ?? 0);
  }

  get documentElement() {
    return wrapOrNull(tree.childElements(idOf(this))[0]);
  }

  get head() {
    return wrapOrNull(childOfRoot(idOf(this), 'head'));
  }

  get body() {
    return wrapOrNull(bodyOf(idOf(this)));
  }

  set body(element) {
    const member = 'Document.body';
    const body = nodeArgument(element, member);
    const [root] = tree.childElements(idOf(this));
    if (!root || tree.kindOf(body) !== 'body')
      throw domError('HierarchyRequestError', member, 'It takes a body, in a document that has a root.');
    const present = bodyOf(idOf(this));
    if (present) replace(root, body, present, member);
    else insert(root, body, 0, member);
  }

  get title() {
    const title = titleOf(idOf(this));
    return title ? collapseWhitespace(tree.text(title)) : '';
  }

  set title(text) {
    const id = idOf(this);
    const head = childOfRoot(id, 'head');
    if (head && !titleOf(id)) insert(head, tree.createElement(id, HTML, '', 'title'), 0, 'Document.title');
    if (titleOf(id)) replaceAllWithText(titleOf(id), `${text}`);
  }

  get forms() {
    return formsOf(this);
  }

  get images() {
    return imagesOf(this);
  }

  get links() {
    return linksOf(this);
  }

  get scripts() {
    return scriptsOf(this);
  }

  get currentScript() {
    return isPage(this) ? wrapOrNull(page.currentScript) : null;
  }

  get characterSet() {
    return 'UTF-8';
  }

  get charset() {
    return 'UTF-8';
  }

  get domain() {
    return isPage(this) ? page.origin.replace(/^null$|^\w+:\/\/|:\d+$/g, '') : '';
  }

  /** @returns {string} */
  get dir() {
    return Reflect.get(this.documentElement ?? {}, 'dir') ?? '';
  }

  set dir(direction) {
    Reflect.set(this.documentElement ?? {}, 'dir', direction);
  }

  /** @returns {object} */
  get fonts() {
    return require('../loading/fonts.js').fonts;
  }

  /** @returns {string} */
  get cookie() {
    return isPage(this) ? require('../network/cookies.js').readCookies(cookieUrl(), 'script') : '';
  }

  set cookie(text) {
    if (isPage(this)) require('../network/cookies.js').writeCookie(`${text}`, cookieUrl(), 'script');
  }

  hasFocus() {
    return isPage(this);
  }

  /** @param {string} name */
  getElementsByName(name) {
    const id = idOf(this);
    name = `${name}`;
    return require('../tree/lists.js').liveNodes(() =>
      tree.queryAll(id, '[name]').filter((each) => tree.getAttribute(each, 'name') === name),
    );
  }

  /** @param {string} name @param {{ is?: string }} [options] */
  createElement(name, options = undefined) {
    const [id, member] = [idOf(this), 'Document.createElement'];
    requireArguments(arguments.length, 1, member);
    name = `${name}`;
    if (!isElementName(name))
      throw domError('InvalidCharacterError', member, `The tag name provided ('${name}') is not a valid name.`);
    const isXml = id !== PAGE && xml.xmlType(id) !== undefined;
    return createdElement(
      tree.createElement(id, isXml ? '' : HTML, '', isXml ? name : asciiLowerCase(name)),
      options?.is,
    );
  }

  /**
   * @param {string | null} namespace
   * @param {string} name
   */
  createElementNS(namespace, name) {
    const member = 'Document.createElementNS';
    requireArguments(arguments.length, 2, member);
    return createdElement(tree.createElement(idOf(this), ...splitName(namespace, `${name}`, isElementName, member)));
  }

  createDocumentFragment() {
    return wrap(tree.createFragment(idOf(this)));
  }

  /** @param {string} data */
  createTextNode(data) {
    requireArguments(arguments.length, 1, 'Document.createTextNode');
    return wrap(tree.createText(idOf(this), `${data}`));
  }

  /** @param {string} data */
  createComment(data) {
    requireArguments(arguments.length, 1, 'Document.createComment');
    return wrap(tree.createComment(idOf(this), `${data}`));
  }

  /** @param {string} name */
  createAttribute(name) {
    name = `${name}`;
    if (!isAttributeName(name))
      throw domError('InvalidCharacterError', 'Document.createAttribute', `'${name}' is not a valid attribute name.`);
    return require('./attr.js').createAttr('', '', asciiLowerCase(name));
  }

  /** @param {string | null} namespace @param {string} name @returns {object} */
  createAttributeNS(namespace, name) {
    const parts = splitName(namespace, `${name}`, isAttributeName, 'Document.createAttributeNS');
    return require('./attr.js').createAttr(...parts);
  }

  /** @param {string} type */
  createEvent(type) {
    const wanted = `${type}`.toLowerCase();
    if (!LEGACY_EVENT_TYPES.test(wanted))
      throw domError('NotSupportedError', 'Document.createEvent', `The provided event type ('${type}') is invalid.`);
    const { CustomEvent, Event } = require('#web/events.js');
    const classes = { CustomEvent, ...require('#web/event-types.js'), ...require('../events/ui-events.js') };
    const name = Object.keys(classes).find((each) => wanted.startsWith(each.toLowerCase()));
    const event = new (name ? Reflect.get(classes, name) : Event)('');
    stateOf(event).initialized = false;
    return event;
  }

  /**
   * @param {Node} root
   * @param {number} [whatToShow]
   * @param {import('./tree-walker.js').Filter} [filter]
   */
  createTreeWalker(root, whatToShow = -1, filter = null) {
    const { TreeWalker } = require('./tree-walker.js');
    return new TreeWalker(internal, nodeArgument(root, 'Document.createTreeWalker'), whatToShow >>> 0, filter);
  }

  /** @param {Node} node */
  importNode(node, deep = false) {
    return copyOf(foreignNode(node, 'importNode', 'imported'), idOf(this), !!deep);
  }

  /** @param {Node} node */
  adoptNode(node) {
    const id = foreignNode(node, 'adoptNode', 'adopted');
    remove(id);
    adopt(id, idOf(this));
    finishMutation();
    return node;
  }

  /** @param {Node} root @param {number} [whatToShow] @param {import('./tree-walker.js').Filter} [filter] @returns {object} */
  createNodeIterator(root, whatToShow = -1, filter = null) {
    const { NodeIterator } = require('./node-iterator.js');
    return new NodeIterator(internal, nodeArgument(root, 'Document.createNodeIterator'), whatToShow >>> 0, filter);
  }

  /** @returns {object} */
  createRange() {
    return new (require('./range.js').Range)();
  }

  /** @param {string} target @param {string} data */
  createProcessingInstruction(target, data) {
    return wrap(xml.createInstruction(idOf(this), `${target}`, `${data}`));
  }

  /** @param {[expression: unknown, resolver?: unknown]} given @returns {object} */
  createExpression(...given) {
    return require('./xpath.js').ofDocument.createExpression(...given);
  }

  /** @param {unknown} node @returns {object} */
  createNSResolver(node) {
    return require('./xpath.js').ofDocument.createNSResolver(node);
  }

  /** @param {[expression: unknown, context: unknown, resolver?: unknown, type?: number]} given @returns {object} */
  evaluate(...given) {
    return require('./xpath.js').ofDocument.evaluate(...given);
  }

  /** @param {unknown} [update] @returns {object | null} */
  startViewTransition(update = undefined) {
    return isPage(this) ? require('../animation/view-transition.js').startViewTransition(update) : null;
  }

  /** @returns {object | null} */
  get activeViewTransition() {
    return isPage(this) ? require('../animation/view-transition.js').activeViewTransition() : null;
  }

  open() {
    require('../parser/parser.js').open(idOf(this));
    return this;
  }

  close() {
    require('../parser/parser.js').close(idOf(this));
  }

  /** @param {...string} texts */
  write(...texts) {
    require('../parser/parser.js').write(idOf(this), texts.map((text) => `${text}`).join(''));
  }

  /** @param {...string} texts */
  writeln(...texts) {
    require('../parser/parser.js').write(idOf(this), [...texts.map((text) => `${text}`), '\n'].join(''));
  }
}

class HTMLDocument extends Document {}

class XMLDocument extends Document {}

/** @param {number} document */
function titleOf(document) {
  return tree.query(document, 'title:not(svg *)');
}

/** @param {number} element @param {string} [is] @returns {Node} */
function createdElement(element, is = undefined) {
  if (is !== undefined) setIs(element, `${is}`);
  if (edits.reactions) element = require('./custom-registry.js').constructCreated(element);
  if (tree.kindOf(element) === 'script') require('../loading/scripts.js').asyncByDefault.add(element);
  return wrap(element);
}

/**
 * @param {Node} node
 * @param {string} method
 * @param {string} participle
 */
function foreignNode(node, method, participle) {
  const id = nodeArgument(node, `Document.${method}`);
  if (tree.kindOf(id) !== '#document') return id;
  throw domError(
    'NotSupportedError',
    `Document.${method}`,
    `The node provided is a document, which may not be ${participle}.`,
  );
}

class DocumentFragment extends Node {
  /** @param {unknown} [key] The internal key, to wrap the node `id`. */
  constructor(key = undefined, id = 0) {
    super(internal, key === internal ? id : tree.createFragment(PAGE));
  }
}

class DocumentType extends Node {
  get name() {
    return tree.nodeName(idOf(this));
  }

  get publicId() {
    return tree.doctypeIds(idOf(this))[0];
  }

  get systemId() {
    return tree.doctypeIds(idOf(this))[1];
  }
}

class DOMImplementation {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'DOMImplementation');
  }

  /**
   * @param {string} [title]
   * @returns {Node}
   */
  createHTMLDocument(title = undefined) {
    const document = /** @type {Document} */ (wrap(tree.parseDocument('<!doctype html>')));
    if (title !== undefined) document.title = title;
    return document;
  }

  /** @param {string | null} namespace @param {string | null} name @param {Node | null} [doctype] @returns {Node} */
  createDocument(namespace, name, doctype = null) {
    const document = /** @type {Document} */ (wrap(xml.createXmlDocument('application/xml')));
    if (doctype) document.appendChild(doctype);
    if (name) document.appendChild(document.createElementNS(namespace, name));
    return document;
  }

  /** @param {string} name @param {string} publicId @param {string} systemId */
  createDocumentType(name, publicId, systemId) {
    return wrap(xml.createDoctype(PAGE, `${name}`, `${publicId}`, `${systemId}`));
  }

  hasFeature() {
    return true;
  }
}

include(Document, ParentNode, ElementById, ElementSearches, Unscopables, ROOT, DOCUMENT, ...EDITING);
include(DocumentFragment, ParentNode, ElementById);
include(DocumentType, ChildNode);
const interfaces = { DOMImplementation, Document, DocumentFragment, DocumentType, HTMLDocument, XMLDocument };
for (const Class of Object.values(interfaces)) defineInterface(Class);
defineEventHandlers(Document.prototype, [...GLOBAL_EVENTS, 'readystatechange', 'visibilitychange']);

module.exports = { ...interfaces, bodyOf };
