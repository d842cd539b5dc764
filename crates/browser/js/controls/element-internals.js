'use strict';
// https://html.spec.whatwg.org/#element-internals

const { defineInterface, internal, requireInternal, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const components = require('../tree/components.native');
const { liveNodes } = require('../tree/lists.js');
const { edits } = require('../tree/mutations.js');
const { formOwner, isFormAssociated } = require('../tree/state.native');
const { wrapOrNull } = require('../tree/wrappers.js');
const { labelsOf } = require('./kinds.js');
const validity = require('./validity.js');

/** @type {Set<number>} */
const attached = new Set();
/** @type {Map<number, unknown>} What each element adds to its form's data. */
const formValues = new Map();

/** @type {WeakMap<object, number>} */
const ownersOfStates = new WeakMap();

/** @param {Set<string>} states */
function publish(states) {
  components.setStates(ownersOfStates.get(states) ?? 0, [...states]);
  edits.markDirty();
}

/** @extends {Set<string>} */
class CustomStateSet extends Set {
  /** @param {symbol} key @param {number} element */
  constructor(key, element) {
    requireInternal(key, 'CustomStateSet');
    super();
    ownersOfStates.set(this, element);
  }

  /** @param {string} name */
  add(name) {
    publish(super.add(`${name}`));
    return this;
  }

  /** @param {string} name */
  delete(name) {
    const wasThere = super.delete(`${name}`);
    publish(this);
    return wasThere;
  }

  clear() {
    super.clear();
    publish(this);
  }
}

class ElementInternals {
  #element;
  #states;

  /** @param {symbol} key @param {number} element */
  constructor(key, element) {
    requireInternal(key, 'ElementInternals');
    this.#element = element;
    this.#states = new CustomStateSet(internal, element);
  }

  /** @param {string} name */
  #control(name) {
    if (edits.reactions?.definitionOf(this.#element)?.isFormAssociated || isFormAssociated(this.#element))
      return this.#element;
    throw domError(
      'NotSupportedError',
      `ElementInternals.${name}`,
      'The target element is not a form-associated custom element.',
    );
  }

  get shadowRoot() {
    return wrapOrNull(components.shadowRoot(this.#element));
  }

  get states() {
    return this.#states;
  }

  get form() {
    return wrapOrNull(formOwner(this.#control('form')));
  }

  get labels() {
    const control = this.#control('labels');
    return liveNodes(() => labelsOf(control));
  }

  get willValidate() {
    return validity.willValidate(this.#control('willValidate'));
  }

  get validity() {
    return new validity.ValidityState(internal, this.#control('validity'));
  }

  get validationMessage() {
    return validity.validationMessage(this.#control('validationMessage'));
  }

  /** @param {unknown} value */
  setFormValue(value) {
    formValues.set(this.#control('setFormValue'), value);
  }

  /** @param {Record<string, boolean>} [flags] */
  setValidity(flags = {}, message = '') {
    const broken = Object.keys(flags).filter((name) => flags[name]);
    if (broken.length > 0 && !message)
      throw typeError(
        'ElementInternals.setValidity',
        'The second argument should not be empty if one or more flags in the first argument are true.',
      );
    validity.declaredValidity.set(this.#control('setValidity'), { broken, message: `${message}` });
    edits.markDirty();
  }

  checkValidity() {
    return validity.checkValidity([this.#control('checkValidity')]);
  }

  reportValidity() {
    return validity.reportValidity([this.#control('reportValidity')]);
  }
}
defineInterface(CustomStateSet);
defineInterface(ElementInternals);

/** @param {number} element */
function attachInternals(element) {
  const definition = edits.reactions?.upgraded.has(element) ? edits.reactions.definitionOf(element) : undefined;
  const isAllowed =
    definition && definition.name === definition.localName && !definition.disabledFeatures.includes('internals');
  const problem = isAllowed
    ? attached.has(element) && 'ElementInternals for the specified element was already attached.'
    : 'Unable to attach ElementInternals to non-custom elements.';
  if (problem) throw domError('NotSupportedError', 'HTMLElement.attachInternals', problem);
  attached.add(element);
  return new ElementInternals(internal, element);
}

module.exports = { CustomStateSet, ElementInternals, attachInternals, formValues };
