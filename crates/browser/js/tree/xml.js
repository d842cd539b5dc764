'use strict';
// Reading and writing XML: https://w3c.github.io/DOM-Parsing/

const { defineInterface, requireArguments } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const tree = require('./tree.native');
const { HTML, NODE_TYPES, nodeArgument, wrap } = require('./wrappers.js');
const xml = require('./xml.native');

const TYPES = ['text/html', 'text/xml', 'application/xml', 'application/xhtml+xml', 'image/svg+xml'];
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** @param {string} text @param {RegExp} special */
const escape = (text, special) => text.replace(special, (character) => Reflect.get(ESCAPES, character));

/** @param {number} element @param {Record<string, string>} outer The namespace of each prefix that is in scope. */
function writeElement(element, outer) {
  const [namespace, prefix, localName] = tree.elementName(element);
  const attributes = tree.attributeNames(element).map((_, index) => tree.attributeAt(element, index));
  const known = { ...outer };
  for (const [, owner, name, value] of attributes)
    if (owner === 'xmlns' || name === 'xmlns') known[owner && name] = value;
  /** @param {string} space @param {string} short */
  const declare = (space, short) =>
    known[short] === space ? '' : ` xmlns${short && `:${short}`}="${(known[short] = space)}"`;
  const name = prefix ? `${prefix}:${localName}` : localName;
  let start = `<${name}${declare(namespace, prefix)}`;
  for (const [space, owner, local, value] of attributes) {
    if (owner && owner !== 'xmlns' && owner !== 'xml') start += declare(space, owner);
    start += ` ${owner && `${owner}:`}${local}="${escape(value, /[&<>"]/g)}"`;
  }
  const inside = writeChildren(tree.templateContents(element) || element, known);
  if (inside || (namespace === HTML && !VOID.test(localName))) return `${start}>${inside}</${name}>`;
  return `${start}${namespace === HTML ? ' ' : ''}/>`;
}

/** @param {number} node @param {Record<string, string>} known @returns {string} */
const writeChildren = (node, known = { '': '' }) =>
  tree
    .children(node)
    .map((child) => write(child, known))
    .join('');

/** @param {number} node @param {Record<string, string>} known */
function write(node, known = { '': '' }) {
  switch (tree.nodeType(node)) {
    case NODE_TYPES.ELEMENT_NODE:
      return writeElement(node, known);
    case NODE_TYPES.TEXT_NODE:
      return escape(tree.text(node), /[&<>]/g);
    case NODE_TYPES.PROCESSING_INSTRUCTION_NODE:
      return `<?${tree.nodeName(node)} ${tree.text(node)}?>`;
    case NODE_TYPES.COMMENT_NODE:
      return `<!--${tree.text(node)}-->`;
    case NODE_TYPES.DOCUMENT_TYPE_NODE: {
      const [publicId, systemId] = tree.doctypeIds(node);
      const source = publicId ? ` PUBLIC "${publicId}"` : systemId && ' SYSTEM';
      return `<!DOCTYPE ${tree.nodeName(node)}${source}${systemId && ` "${systemId}"`}>`;
    }
    default:
      return writeChildren(node, known);
  }
}

class XMLSerializer {
  /** @param {object} node */
  serializeToString(node) {
    return write(nodeArgument(node, 'XMLSerializer.serializeToString'));
  }
}

class DOMParser {
  /** @param {string} markup @param {string} type */
  parseFromString(markup, type) {
    const member = 'DOMParser.parseFromString';
    requireArguments(arguments.length, 2, member);
    if (toKeyword(type, TYPES, 'SupportedType', member) === 'text/html') return wrap(tree.parseDocument(`${markup}`));
    const document = xml.createXmlDocument(`${type}`);
    const problem = xml.parseXml(document, `${markup}`);
    if (problem !== undefined) {
      const report = tree.createElement(document, HTML, '', 'parsererror');
      tree.insert(report, tree.createText(document, problem), 0);
      tree.insert(document, report, 0);
    }
    return wrap(document);
  }
}
defineInterface(XMLSerializer);
defineInterface(DOMParser);

module.exports = { DOMParser, XMLSerializer, write, writeChildren };
