'use strict';
// https://dom.spec.whatwg.org/#xpath

const { invoke } = require('#web/runtime.native');
const { defineInterface, internal, isObject, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const tree = require('../tree/tree.native');
const { DOCUMENT_FRAGMENT_NODE, DOCUMENT_TYPE_NODE, findId, nodeArgument, wrap } = require('../tree/wrappers.js');
const xpath = require('../tree/xpath.native');

const TYPES = {
  ANY_TYPE: 0,
  NUMBER_TYPE: 1,
  STRING_TYPE: 2,
  BOOLEAN_TYPE: 3,
  UNORDERED_NODE_ITERATOR_TYPE: 4,
  ORDERED_NODE_ITERATOR_TYPE: 5,
  UNORDERED_NODE_SNAPSHOT_TYPE: 6,
  ORDERED_NODE_SNAPSHOT_TYPE: 7,
  ANY_UNORDERED_NODE_TYPE: 8,
  FIRST_ORDERED_NODE_TYPE: 9,
};
/** What Chromium's messages call each of those types. */
const NOUNS = [
  '',
  'a number',
  'a string',
  'a boolean',
  ...['an iterator', 'a snapshot', 'a single node'].flatMap((noun) => [noun, noun]),
];

/** @typedef {{ text: string, namespaces: string[] }} Compiled */

class XPathResult {
  #type;
  /** @type {any} A primitive, or a list of nodes in which an attribute is its object already. */
  #value;
  #document;
  #version;
  #position = 0;

  /** @param {symbol} key @param {number} type @param {unknown} value @param {number} document */
  constructor(key, type, value, document) {
    requireInternal(key, 'XPathResult');
    this.#type = type;
    this.#value = value;
    this.#document = document;
    this.#version = NOUNS[type] === 'an iterator' ? xpath.versionOf(document) : null;
  }

  /** @param {string} noun @param {string} member */
  #valueAs(noun, member, isMethod = false) {
    if (NOUNS[this.#type] === noun) return this.#value;
    const action = isMethod ? `execute '${member}' on` : `read the '${member}' property from`;
    throw new TypeError(`Failed to ${action} 'XPathResult': The result type is not ${noun}.`);
  }

  get resultType() {
    return this.#type;
  }

  get numberValue() {
    return this.#valueAs('a number', 'numberValue');
  }

  get stringValue() {
    return this.#valueAs('a string', 'stringValue');
  }

  get booleanValue() {
    return this.#valueAs('a boolean', 'booleanValue');
  }

  get singleNodeValue() {
    return toObject(this.#valueAs('a single node', 'singleNodeValue')[0]);
  }

  get invalidIteratorState() {
    return this.#version !== null && this.#version !== xpath.versionOf(this.#document);
  }

  get snapshotLength() {
    return this.#valueAs('a snapshot', 'snapshotLength').length;
  }

  iterateNext() {
    const nodes = this.#valueAs('an iterator', 'iterateNext', true);
    if (this.#version === xpath.versionOf(this.#document)) return toObject(nodes[this.#position++]);
    const problem = 'The document has mutated since the result was returned.';
    throw domError('InvalidStateError', 'XPathResult.iterateNext', problem);
  }

  /** @param {number} index */
  snapshotItem(index) {
    requireArguments(arguments.length, 1, 'XPathResult.snapshotItem');
    return toObject(this.#valueAs('a snapshot', 'snapshotItem', true)[index >>> 0]);
  }
}

/** @param {number | object | undefined} node */
const toObject = (node) => (typeof node === 'number' ? wrap(node) : (node ?? null));

/** @param {any} resolver @param {string} prefix @returns {string | null} An error in the resolver is only reported. */
function resolvePrefix(resolver, prefix) {
  let namespace = null;
  const lookUp = () => {
    const found = typeof resolver === 'function' ? resolver(prefix) : resolver.lookupNamespaceURI(prefix);
    namespace = found == null ? null : `${found}`;
  };
  if (resolver) invoke(lookUp, undefined, []);
  return namespace;
}

/** @param {unknown} source @param {unknown} resolver @param {string} member @returns {Compiled} */
function compile(source, resolver, member, position = 2) {
  const text = `${source}`;
  if (resolver != null && !isObject(resolver))
    throw typeError(member, `parameter ${position} is not of type 'Object'.`);
  const prefixes = xpath.prefixesOf(text);
  if (!prefixes) throw domError('SyntaxError', member, `The string '${text}' is not a valid XPath expression.`);
  const namespaces = prefixes.map((prefix) => {
    const namespace = resolvePrefix(resolver, prefix);
    if (namespace !== null) return namespace;
    throw domError('NamespaceError', member, `The string '${text}' contains unresolvable namespaces.`);
  });
  return { text, namespaces };
}

/** @param {any} context @param {string} member @param {number} position @returns {[number, number | undefined]} */
function toContext(context, member, position) {
  if (findId(context) || !(context instanceof require('./attr.js').Attr) || !context.ownerElement)
    return [nodeArgument(context, member, position), undefined];
  const element = findId(context.ownerElement);
  return [element, tree.findAttributeIn(element, context.namespaceURI ?? '', context.localName)];
}

/** @param {Compiled} compiled @param {[number, number | undefined]} context @param {number} type @param {string} member */
function run({ text, namespaces }, [node, attribute], type, member) {
  if ([DOCUMENT_FRAGMENT_NODE, DOCUMENT_TYPE_NODE].includes(tree.nodeType(node))) {
    const problem = `The node provided is '${tree.nodeName(node)}', which is not a valid context node type.`;
    throw domError('NotSupportedError', member, problem);
  }
  const value = xpath.evaluate(text, namespaces, node, attribute, type);
  if (value === undefined)
    throw domError('SyntaxError', member, 'Type conversion failed while evaluating the expression.');
  if (!NOUNS[type]) type = ['number', 'string', 'boolean', 'object'].indexOf(typeof value) + 1;
  if (typeof value !== 'object' && type > TYPES.BOOLEAN_TYPE)
    throw typeError(member, 'The result is not a node set, and therefore cannot be converted to the desired type.');
  const nodes =
    typeof value === 'object' &&
    value.map(([id, index]) => (index === undefined ? id : require('./attr.js').attrAt(id, index)));
  return new XPathResult(internal, type, nodes || value, tree.documentOf(node));
}

class XPathExpression {
  #compiled;

  /** @param {symbol} key @param {Compiled} compiled */
  constructor(key, compiled) {
    requireInternal(key, 'XPathExpression');
    this.#compiled = compiled;
  }

  /** @param {object} context */
  evaluate(context, type = 0) {
    const member = 'XPathExpression.evaluate';
    requireArguments(arguments.length, 1, member);
    return run(this.#compiled, toContext(context, member, 1), type & 0xffff, member);
  }
}

/** The members of `XPathEvaluatorBase`, as the interface of this name has them. @param {string} name */
const evaluatorBase = (name) => ({
  /** @param {unknown} expression @param {unknown} [resolver] */
  createExpression(expression, resolver = null) {
    requireArguments(arguments.length, 1, `${name}.createExpression`);
    return new XPathExpression(internal, compile(expression, resolver, `${name}.createExpression`));
  },

  /** @param {unknown} node */
  createNSResolver(node) {
    return wrap(nodeArgument(node, `${name}.createNSResolver`));
  },

  /** @param {unknown} expression @param {unknown} context @param {unknown} [resolver] */
  evaluate(expression, context, resolver = null, type = 0) {
    const member = `${name}.evaluate`;
    requireArguments(arguments.length, 2, member);
    const node = toContext(context, member, 2);
    return run(compile(expression, resolver, member, 3), node, type & 0xffff, member);
  },
});

class XPathEvaluator {}

Object.assign(XPathEvaluator.prototype, evaluatorBase('XPathEvaluator'));
defineInterface(XPathEvaluator);
defineInterface(XPathExpression);
defineInterface(XPathResult, { constants: TYPES });

module.exports = { XPathEvaluator, XPathExpression, XPathResult, ofDocument: evaluatorBase('Document') };
