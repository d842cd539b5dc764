'use strict';
// https://html.spec.whatwg.org/#constructing-the-form-data-set

const { File } = require('#web/blob.js');
const { fire } = require('#web/events.js');
const { FormData } = require('#web/form-data.js');
const { typeError } = require('#web/webidl.js');
const { FormDataEvent } = require('../events/ui-events.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { findId, wrap } = require('../tree/wrappers.js');
const { BUTTON_TYPES, controlType, controlsOf } = require('./kinds.js');
const { optionValue, valueOf } = require('./values.js');

/** @param {number} control @param {number} submitter @returns {any[]} */
function valuesOf(control, submitter) {
  const type = controlType(control);
  if (state.isFormAssociated(control)) return [require('./element-internals.js').formValues.get(control) ?? []].flat();
  if (['fieldset', 'object', 'output'].includes(type)) return [];
  if ([...BUTTON_TYPES, 'image'].includes(type)) return control === submitter ? [valueOf(control)] : [];
  if (type === 'checkbox' || type === 'radio') return state.isChecked(control) ? [valueOf(control)] : [];
  if (type === 'select')
    return state
      .selectedOptions(control)
      .filter((option) => !state.isDisabled(option))
      .map(optionValue);
  if (type !== 'file') return [valueOf(control)];
  const files = Array.from(require('./files.js').filesOf(control));
  return files.length > 0 ? files : [new File([], '', { type: 'application/octet-stream' })];
}

/** @param {any} data @param {unknown} given @param {unknown} submitter */
function fillFormData(data, given, submitter) {
  const form = findId(given);
  if (!form || tree.kindOf(form) !== 'form')
    throw typeError('FormData', "parameter 1 is not of type 'HTMLFormElement'.");
  for (const control of controlsOf(form).filter((each) => !state.isDisabled(each))) {
    const name = tree.getAttribute(control, 'name');
    for (const value of valuesOf(control, findId(submitter))) {
      if (value instanceof FormData) for (const entry of /** @type {any} */ (value)) data.append(...entry);
      else if (name) data.append(name, value);
    }
  }
  fire(wrap(form), new FormDataEvent('formdata', { bubbles: true, formData: data }));
}

module.exports = { fillFormData };
