'use strict';
// https://dom.spec.whatwg.org/#interface-shadowroot, and slots.

const { defineEventHandlers } = require('#web/events.js');
const {
  defineInterface,
  internal,
  requireArguments,
  requireInternal,
  toDictionary,
  typeError,
} = require('#web/webidl.js');
const { toKeyword } = require('../rendering/arguments.js');
const { ROOT } = require('./rendering-mixins.js');
const components = require('../tree/components.native');
const { DocumentFragment } = require('./document.js');
const { HTMLElement } = require('../elements/html-element.js');
const { domError, include } = require('../base/idl.js');
const { Markup } = require('./mixins.js');
const { replaceAll, settle } = require('../tree/mutations.js');
const { pageOf } = require('../tree/page.js');
const { reflect } = require('./reflect.js');
const tree = require('../tree/tree.native');
const { idOf, nodeArgument, wrap } = require('../tree/wrappers.js');

/** @param {object} root */
const optionsOf = (root) => components.shadowOptions(idOf(root));

class ShadowRoot extends DocumentFragment {
  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    requireInternal(key, 'ShadowRoot');
    super(internal, id);
  }

  get host() {
    return wrap(components.shadowHost(idOf(this)));
  }

  get mode() {
    return optionsOf(this).closed ? 'closed' : 'open';
  }

  get delegatesFocus() {
    return optionsOf(this).delegatesFocus;
  }

  get slotAssignment() {
    return optionsOf(this).manualSlots ? 'manual' : 'named';
  }

  get clonable() {
    return optionsOf(this).clonable;
  }

  get serializable() {
    return optionsOf(this).serializable;
  }
}
include(ShadowRoot, ROOT, Markup);
defineInterface(ShadowRoot);
defineEventHandlers(ShadowRoot.prototype, ['slotchange']);

/** @param {number} host @param {Record<string, unknown>} given */
function attachShadow(host, given) {
  const [member, place] = ['Element.attachShadow', "'mode' property from 'ShadowRootInit'"];
  requireArguments(Number(given !== undefined), 1, member);
  const { clonable, delegatesFocus, mode, serializable, slotAssignment } = toDictionary(given, member);
  if (mode === undefined) throw typeError(member, `Failed to read the ${place}: Required member is undefined.`);
  const closed = toKeyword(mode, ['open', 'closed'], 'ShadowRootMode', member, place) === 'closed';
  const isRefused = pageOf(host)
    ?.definitions.get(components.customName(host) ?? '')
    ?.disabledFeatures.includes('shadow');
  const options = {
    closed,
    delegatesFocus: !!delegatesFocus,
    manualSlots: slotAssignment === 'manual',
    clonable: !!clonable,
    serializable: !!serializable,
  };
  const root = isRefused ? 0 : components.attachShadow(host, options);
  if (!root) {
    const isHost = components.shadowRoot(host) !== 0;
    const problem = isHost
      ? 'Shadow root cannot be created on a host which already hosts a shadow tree.'
      : 'This element does not support attachShadow';
    throw domError('NotSupportedError', member, problem);
  }
  replaceAll(root, 0);
  settle();
  return wrap(root);
}

/** @param {number} slot @returns {number[]} */
function flattened(slot) {
  const assigned = components.assignedNodes(slot);
  const isSlottable = (/** @type {number} */ node) => [1, 3].includes(tree.nodeType(node));
  const isInShadow = (/** @type {number} */ node) => components.shadowHost(components.rootOf(node)) !== 0;
  const shown = assigned.length > 0 || !isInShadow(slot) ? assigned : tree.children(slot).filter(isSlottable);
  return shown.flatMap((node) => (tree.kindOf(node) === 'slot' && isInShadow(node) ? flattened(node) : node));
}

/** @param {object} slot @param {{ flatten?: boolean }} [options] */
const assignedTo = (slot, options) => (options?.flatten ? flattened : components.assignedNodes)(idOf(slot));

class HTMLSlotElement extends HTMLElement {
  /** @param {{ flatten?: boolean }} [options] */
  assignedNodes(options = undefined) {
    return assignedTo(this, options).map(wrap);
  }

  /** @param {{ flatten?: boolean }} [options] */
  assignedElements(options = undefined) {
    return assignedTo(this, options)
      .filter((node) => tree.nodeType(node) === 1)
      .map(wrap);
  }

  /** @param {object[]} nodes */
  assign(...nodes) {
    components.assign(idOf(this), [...new Set(nodes.map((node) => nodeArgument(node, 'HTMLSlotElement.assign')))]);
    settle();
  }
}
reflect(HTMLSlotElement, 'name');
defineInterface(HTMLSlotElement);

module.exports = { HTMLSlotElement, ShadowRoot, attachShadow };
