'use strict';
// The kinds of form control, and how controls, labels and forms belong together.

const { keywordAttribute } = require('../tree/attributes.js');
const { rootOf } = require('../tree/components.native');
const { edits } = require('../tree/mutations.js');
const { formOwner, isFormAssociated } = require('../tree/state.native');
const tree = require('../tree/tree.native');

/** The types of input that take typed text. */
const TEXT_TYPES = ['text', 'search', 'tel', 'url', 'email', 'password', 'number'];
const BUTTON_TYPES = ['submit', 'reset', 'button'];
const INPUT_TYPES = [
  ...TEXT_TYPES,
  ...BUTTON_TYPES,
  ...'checkbox radio hidden image file range color date time datetime-local month week'.split(' '),
];

const LISTED = 'button, fieldset, input, object, output, select, textarea';
const LABELABLE = 'button, input:not([type=hidden]), meter, output, progress, select, textarea';

/**
 * The type of an input or a button, or else the kind of node.
 * @param {number} node
 */
function controlType(node) {
  const kind = tree.kindOf(node);
  if (kind === 'input') return keywordAttribute(node, 'type', INPUT_TYPES);
  return kind === 'button' ? keywordAttribute(node, 'type', BUTTON_TYPES) : kind;
}

/** @param {number} node */
function isTextField(node) {
  return tree.kindOf(node) === 'textarea' || (tree.kindOf(node) === 'input' && TEXT_TYPES.includes(controlType(node)));
}

/** @param {number} node */
function isSubmitButton(node) {
  return tree.matches(node, 'input, button') && ['submit', 'image'].includes(controlType(node));
}

/** @param {number} root */
function listedIn(root) {
  if (!edits.reactions) return tree.queryAll(root, LISTED);
  return tree.queryAll(root, '*').filter((each) => isFormAssociated(each) || tree.matches(each, LISTED));
}

/** @param {number} form */
function controlsOf(form) {
  return listedIn(rootOf(form)).filter((control) => formOwner(control) === form);
}

/** @param {number} label */
function controlOf(label) {
  const id = tree.getAttribute(label, 'for');
  if (id === null) return tree.query(label, LABELABLE);
  const control = tree.elementById(rootOf(label), id);
  return control && (isFormAssociated(control) || tree.matches(control, LABELABLE)) ? control : 0;
}

/** @param {number} control */
function labelsOf(control) {
  const root = rootOf(control);
  const labels = tree.queryAll(root, 'label');
  return (tree.kindOf(root) === 'label' ? [root, ...labels] : labels).filter((label) => controlOf(label) === control);
}

module.exports = {
  BUTTON_TYPES,
  LISTED,
  controlOf,
  controlType,
  controlsOf,
  isSubmitButton,
  isTextField,
  labelsOf,
  listedIn,
};
