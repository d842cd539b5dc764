'use strict';
// https://dom.spec.whatwg.org/#interface-shadowroot

const { defineEventHandlers } = require('#web/events.js');
const {
  defineInterface,
  internal,
  requireArguments,
  requireInternal,
  toDictionary,
  typeError,
} = require('#web/webidl.js');
const { domError, include, toKeyword } = require('../base/idl.js');
const components = require('../tree/components.native');
const { finishMutation, replaceAll } = require('../tree/mutations.js');
const { pageOf } = require('../tree/page.js');
const { idOf, wrap } = require('../tree/wrappers.js');
const { DocumentFragment } = require('./document.js');
const { Markup } = require('./mixins.js');
const { ROOT } = require('./rendering-mixins.js');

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
  finishMutation();
  return wrap(root);
}

module.exports = { ShadowRoot, attachShadow };
