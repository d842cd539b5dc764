'use strict';
// `getComputedStyle` and the `CSS` namespace.

const { requireArguments, typeError } = require('#web/webidl.js');
const { domError, escapeIdentifier } = require('../base/idl.js');
const { edits } = require('../tree/mutations.js');
const { isInPage } = require('../tree/tree.native');
const { elementArgument } = require('../tree/wrappers.js');
const { registerProperty, resolvedValue, supports } = require('./cascade.native');
const { createDeclaration } = require('./declaration.js');
const { decides } = require('./layout.native');
const { longhands } = require('./sheets.native');
const { updateLayoutOf, updateStyleOf } = require('./update.js');

/** @param {string} name @returns {never} */
function reject(name) {
  const problem = `These styles are computed, and therefore the '${name}' property is read-only.`;
  throw domError('NoModificationAllowedError', 'CSSStyleDeclaration.setProperty', problem);
}

/** @param {unknown} target @param {string | null} [pseudoElement] */
function getComputedStyle(target, pseudoElement = null) {
  requireArguments(arguments.length, 1, 'Window.getComputedStyle');
  const element = elementArgument(target, 'Window.getComputedStyle');
  const pseudo = /^::?(.*)/.exec(pseudoElement ?? '')?.[1].toLowerCase() ?? '';
  return createDeclaration({
    names: () => (isInPage(element) ? longhands().sort() : []),
    value(name) {
      if (!isInPage(element)) return '';
      (decides(name) ? updateLayoutOf : updateStyleOf)(element);
      return resolvedValue(element, pseudo, name);
    },
    isImportant: () => false,
    text: () => '',
    declare: reject,
    replace: () => reject('cssText'),
  });
}

const CSS = {
  /** @param {string} condition @param {string} [value] */
  supports: (condition, value = undefined) =>
    supports(value === undefined ? `(${condition})` : `(${condition}:${value})`),

  /** @param {string} text */
  escape: (text) => escapeIdentifier(`${text}`),

  /** @param {{ name: string, syntax?: string, inherits: boolean, initialValue?: string }} definition */
  registerProperty({ name, syntax = '*', inherits, initialValue }) {
    const member = 'CSS.registerProperty';
    if (name === undefined || inherits === undefined) throw typeError(member, "'name' and 'inherits' are required.");
    if (!`${name}`.startsWith('--'))
      throw domError('SyntaxError', member, "Custom property names must start with '--'.");
    const initial = initialValue === undefined ? undefined : `${initialValue}`;
    const isNew = registerProperty(`${name}`, `${syntax}`, !!inherits, initial);
    if (isNew === undefined) throw domError('SyntaxError', member, 'The syntax or the initial value is not valid.');
    if (!isNew) throw domError('InvalidModificationError', member, 'The name provided has already been registered.');
    edits.markDirty();
  },

  [Symbol.toStringTag]: 'CSS',
};

module.exports = { CSS, getComputedStyle };
