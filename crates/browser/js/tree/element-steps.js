'use strict';
// What each kind of element does when the tree changes: https://dom.spec.whatwg.org/#concept-node-insert-ext

const { requireFor } = require('./page.js');
const tree = require('./tree.native');

/**
 * @typedef {object} ElementSteps
 * @property {(element: number, byParser: boolean) => void} [inserted] Into a document that has a window.
 * @property {(element: number) => void} [removed] From such a document.
 * @property {(element: number) => void} [adopted] Such a document has come to own it, in its tree or not.
 * @property {(element: number) => void} [parserPaused] The parser has inserted it, and waits until this returns.
 * @property {(element: number, hasGrown: boolean) => void} [childrenChanged]
 * @property {(element: number, name: string, wasPresent: boolean) => void} [attributeChanged] For a registered one.
 */

/** @type {Map<string, { file: string, attributes: string[] }>} By kind of element. */
const registered = new Map();
/** @type {Set<string>} Lets a change to any other attribute skip asking the tree for the element's kind. */
const registeredAttributes = new Set();

/**
 * @param {string} kind As `kindOf` gives it. With `*|` in front, a local name outside HTML, which is only `inserted`.
 * @param {string} file It exports the element's `steps`, and is loaded when they are first needed.
 * @param {string[]} attributes
 */
function registerElementSteps(kind, file, ...attributes) {
  registered.set(kind, { file, attributes });
  for (const name of attributes) registeredAttributes.add(name);
}

/** @param {number} element @returns {ElementSteps | undefined} as the element's own window has them */
function stepsOf(element, kind = tree.kindOf(element)) {
  const entry = registered.get(kind);
  return entry && requireFor(element, entry.file).steps;
}

/** @param {number} element @param {boolean} byParser */
function runInsertionSteps(element, byParser) {
  (stepsOf(element) ?? stepsOf(element, `*|${tree.elementName(element)[2]}`))?.inserted?.(element, byParser);
}

/** @param {number} element @param {string} name @param {boolean} wasPresent */
function runAttributeSteps(element, name, wasPresent) {
  const entry = registered.get(tree.kindOf(element));
  if (entry?.attributes.includes(name)) stepsOf(element)?.attributeChanged?.(element, name, wasPresent);
}

module.exports = { registerElementSteps, registeredAttributes, runAttributeSteps, runInsertionSteps, stepsOf };
