'use strict';
// Which names elements and attributes may have: https://dom.spec.whatwg.org/#namespaces

const { asciiLowerCase, domError } = require('../base/idl.js');
const tree = require('../tree/tree.native');

const XML = 'http://www.w3.org/XML/1998/namespace';
const XMLNS = 'http://www.w3.org/2000/xmlns/';
const ELEMENT_NAME = /^(?:[A-Za-z][^\t\n\f\r />]*|[:_\x80-\uffff][\w.:\x80-\uffff-]*)$/;

/** @param {string} name */
function isElementName(name) {
  return ELEMENT_NAME.test(name) && !name.includes('\0');
}

/** @param {string} name */
function isAttributeName(name) {
  return /^[^\t\n\f\r />=]+$/.test(name) && !name.includes('\0');
}

/**
 * The name as an element stores it.
 * @param {number} element
 * @param {string} name
 * @param {string} member
 */
function attributeNameFor(element, name, member) {
  if (!isAttributeName(name))
    throw domError('InvalidCharacterError', member, `'${name}' is not a valid attribute name.`);
  const lower = asciiLowerCase(name);
  return lower === name || tree.kindOf(element).startsWith('#') ? name : lower;
}

/**
 * @param {unknown} givenNamespace
 * @param {string} qualifiedName
 * @param {(name: string) => boolean} isValid
 * @param {string} member
 * @returns {[namespace: string, prefix: string, localName: string]}
 */
function splitName(givenNamespace, qualifiedName, isValid, member) {
  const namespace = `${givenNamespace ?? ''}`;
  const colon = qualifiedName.indexOf(':');
  const prefix = qualifiedName.slice(0, Math.max(colon, 0));
  const localName = qualifiedName.slice(colon + 1);
  if (!isValid(localName) || (colon >= 0 && !isAttributeName(prefix))) {
    throw domError(
      'InvalidCharacterError',
      member,
      `The qualified name provided ('${qualifiedName}') is not a valid name.`,
    );
  }
  const declaresNamespace = (prefix || localName) === 'xmlns';
  if (
    (prefix && !namespace) ||
    (prefix === 'xml' && namespace !== XML) ||
    declaresNamespace !== (namespace === XMLNS)
  ) {
    const subject = `The namespace URI provided ('${namespace}')`;
    const problem = `${subject} is not valid for the qualified name provided ('${qualifiedName}').`;
    throw domError('NamespaceError', member, problem);
  }
  return [namespace, prefix, localName];
}

module.exports = { attributeNameFor, isAttributeName, isElementName, splitName };
