'use strict';
// https://html.spec.whatwg.org/#form-submission-2

const { fire } = require('#web/events.js');
const { forgetEdit } = require('../controls/editing.js');
const { controlsOf, isSubmitButton, isTextField } = require('../controls/kinds.js');
const { reportValidity } = require('../controls/validity.js');
const { SubmitEvent } = require('../events/ui-events.js');
const { hasAttribute } = require('../tree/attributes.js');
const { edits } = require('../tree/mutations.js');
const { fireAt, page, resolveUrl } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { wrap, wrapOrNull } = require('../tree/wrappers.js');

/** @type {Set<number>} A form cannot be submitted from its own `submit` listener, nor reset from its `reset` one. */
const submitting = new Set();
/** @type {Set<number>} */
const resetting = new Set();

/** @param {number} form */
function actionOf(form) {
  const action = tree.getAttribute(form, 'action');
  return action ? (resolveUrl(action) ?? action) : page.url;
}

/**
 * @param {number} form
 * @param {number} submitter A button, or 0.
 */
function requestSubmit(form, submitter) {
  if (!tree.isInPage(form) || submitting.has(form)) return;
  const isUnchecked =
    hasAttribute(form, 'novalidate') || (submitter !== 0 && hasAttribute(submitter, 'formnovalidate'));
  const event = new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter: wrapOrNull(submitter) });
  submitting.add(form);
  for (const control of controlsOf(form)) state.setInteracted(control, true);
  const goesAhead = (isUnchecked || reportValidity(controlsOf(form))) && fire(wrap(form), event);
  submitting.delete(form);
  if (goesAhead) submit(form, submitter);
}

/** @param {number} form */
function submit(form, submitter = 0) {
  if (!tree.isInPage(form)) return;
  /** @param {string} name */
  const setting = (name) => (submitter && tree.getAttribute(submitter, `form${name}`)) || tree.getAttribute(form, name);
  const [method, encoding, action] = [
    setting('method')?.toLowerCase(),
    setting('enctype')?.toLowerCase(),
    setting('action'),
  ];
  if (method === 'dialog') {
    const [dialog, result] = [tree.closest(form, 'dialog'), submitter ? tree.getAttribute(submitter, 'value') : null];
    return void (dialog && require('./overlays.js').closeDialog(dialog, result ?? undefined));
  }
  const url = action ? resolveUrl(action) : page.url;
  if (url === null) return;
  const data = new (require('#web/form-data.js').FormData)(wrap(form), wrapOrNull(submitter) ?? undefined);
  const { navigateTarget } = require('../navigation/navigate.js');
  if (!url.startsWith('http')) navigateTarget(url, setting('target'));
  else if (method === 'post') navigateTarget(url, setting('target'), encode(data, encoding, form));
  else
    navigateTarget(
      url.replace(/(\?[^#]*)?(?=#|$)/, () => `?${asQuery(data)}`),
      setting('target'),
    );
}

/** A file stands for its name. @param {any} data @returns {string[][]} */
const asTexts = (data) =>
  Array.from(data, ([name, value]) => [name, value.name ?? value].map((text) => text.replace(/\r\n?|\n/g, '\r\n')));

/** @param {any} data */
const asQuery = (data) => `${new (require('#web/url-search-params.js').URLSearchParams)(asTexts(data))}`;

/** @param {any} data @param {string | undefined} encoding @param {number} form @returns {import('../loading/resource.js').Post} */
function encode(data, encoding, form) {
  const { serialize } = require('#web/fetch/body.js');
  if (encoding === 'multipart/form-data') return serialize(data);
  const type = encoding === 'text/plain' ? encoding : 'application/x-www-form-urlencoded';
  // Chromium writes plain text only if the form's own method is POST, whatever the button's is.
  const isPlain = type === 'text/plain' && tree.matches(form, '[method=post i]');
  const lines = () => asTexts(data).reduce((text, [name, value]) => `${text}${name}=${value}\r\n`, '');
  return { ...serialize(isPlain ? lines() : asQuery(data)), type };
}

/**
 * What Enter does in a field: https://html.spec.whatwg.org/#implicit-submission
 * @param {number} field
 */
function submitImplicitly(field) {
  const form = state.formOwner(field);
  if (!form) return;
  const controls = controlsOf(form);
  const button = controls.find(isSubmitButton);
  if (button) require('./activation.js').simulateClick(button, true);
  else if (controls.filter((each) => tree.kindOf(each) === 'input' && isTextField(each)).length === 1)
    requestSubmit(form, 0);
}

/** @param {number} form */
function reset(form) {
  if (resetting.has(form)) return;
  resetting.add(form);
  const goesAhead = fireAt(form, 'reset', { bubbles: true, cancelable: true });
  resetting.delete(form);
  for (const control of goesAhead ? controlsOf(form) : []) {
    state.resetControl(control);
    state.setInteracted(control, false);
    forgetEdit(control);
    edits.reactions?.enqueueCallback(control, 'formResetCallback');
  }
}

module.exports = { actionOf, requestSubmit, reset, submit, submitImplicitly };
