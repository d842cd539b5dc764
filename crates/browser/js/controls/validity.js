'use strict';
// https://html.spec.whatwg.org/#constraints

const { defineInterface, requireInternal } = require('#web/webidl.js');
const { hasAttribute, integerAttribute } = require('../tree/attributes.js');
const { fireAt } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, nodeTable } = require('../tree/wrappers.js');
const { editedByUser } = require('./editing.js');
const { controlType, isTextField, listedIn } = require('./kinds.js');
const { optionValue, rawValue, stepOf, toNumber, valueOf } = require('./values.js');

const DOMAIN_LABEL = '[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?';
const EMAIL = new RegExp(`^[\\w.!#$%&'*+/=?^\`{|}~-]+@${DOMAIN_LABEL}(?:\\.${DOMAIN_LABEL})*$`, 'i');

/** @type {Map<number, string>} */
const customMessages = nodeTable();
/** @type {Map<number, { broken: string[], message: string }>} What custom elements have passed to `setValidity`. */
const declaredValidity = new Map();

/** @param {number} control */
function textOf(control) {
  return isTextField(control) ? valueOf(control) : '';
}

/**
 * @param {number} control
 * @param {string} [attribute] The attribute to read. By default, the control's value is read.
 * @returns {number} NaN, which fails every comparison, if there is none
 */
function numberOf(control, attribute = undefined) {
  if (controlType(control) !== 'number') return NaN;
  return toNumber(attribute ? tree.getAttribute(control, attribute) : valueOf(control)) ?? NaN;
}

/** @type {Record<string, (control: number) => string | false>} Each returns a message if the control fails it. */
const CONSTRAINTS = {
  customError: (control) => customMessages.get(control) || false,
  badInput: (control) =>
    controlType(control) === 'number' &&
    rawValue(control) !== valueOf(control) &&
    editedByUser.has(control) &&
    'Please enter a number.',
  valueMissing(control) {
    const type = controlType(control);
    if (type === 'radio') {
      const group = state.radioGroup(control);
      return (
        group.some((each) => hasAttribute(each, 'required')) &&
        !group.some(state.isChecked) &&
        'Please select one of these options.'
      );
    }
    if (!tree.matches(control, ':required')) return false;
    if (type === 'checkbox') return !state.isChecked(control) && 'Please check this box if you want to proceed.';
    if (type === 'select')
      return !state.selectedOptions(control).some(optionValue) && 'Please select an item in the list.';
    return willValidate(control) && valueOf(control) === '' && 'Please fill out this field.';
  },
  typeMismatch(control) {
    const [type, text] = [controlType(control), textOf(control)];
    if (text && type === 'url') return !require('#web/url.js').URL.canParse(text) && 'Please enter a URL.';
    const addresses = hasAttribute(control, 'multiple') ? text.split(',') : [text];
    return (
      text !== '' &&
      type === 'email' &&
      !addresses.every((each) => EMAIL.test(each.trim())) &&
      'Please enter an email address.'
    );
  },
  patternMismatch(control) {
    const [pattern, text] = [tree.getAttribute(control, 'pattern'), textOf(control)];
    return pattern !== null && text !== '' && !fitsPattern(text, pattern) && 'Please match the requested format.';
  },
  tooLong(control) {
    const max = integerAttribute(control, 'maxlength') ?? -1;
    return (
      editedByUser.has(control) &&
      max >= 0 &&
      textOf(control).length > max &&
      `Please shorten this text to ${max} characters or less.`
    );
  },
  tooShort(control) {
    const [min, { length }] = [integerAttribute(control, 'minlength') ?? 0, textOf(control)];
    return (
      editedByUser.has(control) &&
      length > 0 &&
      length < min &&
      `Please lengthen this text to ${min} characters or more.`
    );
  },
  rangeUnderflow: (control) =>
    numberOf(control) < numberOf(control, 'min') &&
    `Value must be greater than or equal to ${numberOf(control, 'min')}.`,
  rangeOverflow: (control) =>
    numberOf(control) > numberOf(control, 'max') && `Value must be less than or equal to ${numberOf(control, 'max')}.`,
  stepMismatch(control) {
    const base = [numberOf(control, 'min'), numberOf(control, 'value')].find(Number.isFinite) ?? 0;
    const steps = (numberOf(control) - base) / (stepOf(control) ?? NaN);
    return Math.abs(steps - Math.round(steps)) > 1e-7 && 'Please enter a valid value.';
  },
};

/**
 * @param {string} text
 * @param {string} pattern An invalid pattern accepts any text.
 */
function fitsPattern(text, pattern) {
  try {
    return new RegExp(`^(?:${pattern})$`, 'v').test(text);
  } catch {
    return true;
  }
}

/** @param {number} control */
function willValidate(control) {
  const exempt = ['hidden', 'reset', 'button', 'fieldset', 'output', 'object'].includes(controlType(control));
  return !exempt && !tree.matches(control, ':disabled, :is(input, textarea)[readonly], datalist *');
}

/**
 * @param {number} control
 * @returns {string} empty if it is valid
 */
function firstProblem(control) {
  const declared = declaredValidity.get(control);
  if (declared) return declared.broken.length > 0 ? declared.message : '';
  return (
    Object.values(CONSTRAINTS)
      .map((check) => check(control))
      .find(Boolean) || ''
  );
}

/** @param {number} control */
function validationMessage(control) {
  return willValidate(control) ? firstProblem(control) : '';
}

/** Most controls have no constraint, and each recalculation of style asks about all. @param {number} control */
const isConstrained = (control) =>
  customMessages.has(control) ||
  declaredValidity.has(control) ||
  tree.matches(
    control,
    '[required], [pattern], [minlength], [maxlength], [type=email i], [type=url i], [type=number i], [type=radio i]',
  );

/** Tells the tree what `:valid`, `:in-range` and their opposites match, which is worked out only when they are used. */
function publishValidity() {
  const controls = listedIn(PAGE);
  const invalid = controls.filter((control) => isConstrained(control) && validationMessage(control));
  for (const control of controls) {
    const [value, min, max] = tree.matches(control, '[min], [max]')
      ? [undefined, 'min', 'max'].map((attribute) => numberOf(control, attribute))
      : [NaN, NaN, NaN];
    state.setValidity(control, willValidate(control) ? !invalid.includes(control) : undefined);
    state.setInRange(control, Number.isNaN(min) && Number.isNaN(max) ? undefined : !(value < min || value > max));
  }
  for (const group of tree.queryAll(PAGE, 'form, fieldset')) {
    state.setValidity(
      group,
      !invalid.some((control) => state.formOwner(control) === group || tree.contains(group, control)),
    );
  }
}

function publishBeforeStyle() {
  require('../style/update.js').styleHooks.beforeStyle = publishValidity;
}

/**
 * Fires `invalid` at each control that fails a constraint.
 * @param {number[]} controls
 */
function findInvalid(controls) {
  const invalid = controls.filter(validationMessage);
  return {
    isValid: invalid.length === 0,
    unhandled: invalid.filter((control) => fireAt(control, 'invalid', { cancelable: true })),
  };
}

/** @param {number[]} controls */
function checkValidity(controls) {
  return findInvalid(controls).isValid;
}

/** @param {number[]} controls */
function reportValidity(controls) {
  const { isValid, unhandled } = findInvalid(controls);
  if (unhandled.length > 0) require('./focus.js').focus(unhandled[0]);
  return isValid;
}

class ValidityState {
  #control;

  static {
    for (const [name, check] of Object.entries(CONSTRAINTS)) {
      Object.defineProperty(this.prototype, name, {
        /** @this {ValidityState} */
        get() {
          return declaredValidity.get(this.#control)?.broken.includes(name) ?? check(this.#control) !== false;
        },
        configurable: true,
      });
    }
  }

  /**
   * @param {symbol} key
   * @param {number} control
   */
  constructor(key, control) {
    requireInternal(key, 'ValidityState');
    this.#control = control;
  }

  get valid() {
    return firstProblem(this.#control) === '';
  }
}

defineInterface(ValidityState);

module.exports = {
  ValidityState,
  checkValidity,
  customMessages,
  declaredValidity,
  publishBeforeStyle,
  publishValidity,
  reportValidity,
  validationMessage,
  willValidate,
};
