'use strict';
// https://html.spec.whatwg.org/#the-form-element

const { defineInterface, typeError } = require('#web/webidl.js');
const { domError, include } = require('../base/idl.js');
const { indexedTraps, makeIterable } = require('../base/indexed.js');
const { LISTED, controlType, controlsOf, isSubmitButton } = require('../controls/kinds.js');
const { valueOf } = require('../controls/values.js');
const { reflect } = require('../nodes/reflect.js');
const { setAttribute } = require('../tree/attributes.js');
const lists = require('../tree/lists.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { idOf, nodeArgument, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { Control } = require('./controls.js');
const { HTMLElement } = require('./html-element.js');

/** @param {number} form */
function elementsIn(form) {
  return controlsOf(form).filter((control) => controlType(control) !== 'image');
}

/**
 * @param {() => number[]} controls
 * @param {string} name
 */
function controlNamed(controls, name) {
  const search = () => lists.withName(controls(), name);
  const named = search();
  return named.length > 1 ? lists.liveList(RadioNodeList, search) : wrapOrNull(named[0]);
}

/** @param {object} list */
function radiosIn(list) {
  return lists.membersOf(list).filter((control) => controlType(control) === 'radio');
}

class RadioNodeList extends lists.NodeList {
  get value() {
    const radio = radiosIn(this).find(state.isChecked);
    return radio ? valueOf(radio) : '';
  }

  set value(value) {
    const radio = radiosIn(this).find((each) => valueOf(each) === `${value}`);
    if (radio) state.setChecked(radio, true);
  }
}

class HTMLFormControlsCollection extends lists.HTMLCollection {
  /** @param {string} name */
  namedItem(name) {
    return controlNamed(() => lists.membersOf(this), `${name}`);
  }
}

const elementListOf = oncePerNode((id) => lists.liveElements(() => elementsIn(id), HTMLFormControlsCollection));
const fieldListOf = oncePerNode((id) => lists.liveQuery(id, LISTED));

class HTMLFormElement extends HTMLElement {
  /**
   * @param {symbol} key
   * @param {number} id
   */
  constructor(key, id) {
    const controls = lists.untilNextEdit(() => elementsIn(id));
    /** @type {import('../base/indexed.js').Getters} */
    const source = {
      length: () => controls().length,
      item: (index) => wrap(controls()[index]),
      named: (name) => controlNamed(controls, name),
    };
    super(key, id, indexedTraps(source, true));
  }

  get elements() {
    return elementListOf(this);
  }

  get length() {
    return elementsIn(idOf(this)).length;
  }

  /** @returns {string} */
  get action() {
    return require('./submission.js').actionOf(idOf(this));
  }

  set action(url) {
    setAttribute(idOf(this), 'action', `${url}`);
  }

  submit() {
    require('./submission.js').submit(idOf(this));
  }

  /** @param {object | null} [submitter] */
  requestSubmit(submitter = null) {
    const member = 'HTMLFormElement.requestSubmit';
    const button = submitter === null ? 0 : nodeArgument(submitter, member);
    if (button && !isSubmitButton(button)) throw typeError(member, 'The specified element is not a submit button.');
    if (button && state.formOwner(button) !== idOf(this)) {
      throw domError('NotFoundError', member, 'The specified element is not owned by this form element.');
    }
    require('./submission.js').requestSubmit(idOf(this), button);
  }

  reset() {
    require('./submission.js').reset(idOf(this));
  }

  checkValidity() {
    return require('../controls/validity.js').checkValidity(controlsOf(idOf(this)));
  }

  reportValidity() {
    return require('../controls/validity.js').reportValidity(controlsOf(idOf(this)));
  }
}

class HTMLFieldSetElement extends HTMLElement {
  get type() {
    return tree.kindOf(idOf(this));
  }

  get elements() {
    return fieldListOf(this);
  }
}

include(HTMLFieldSetElement, Control);
reflect(HTMLFieldSetElement, 'name disabled:flag');
reflect(HTMLFormElement, 'name target noValidate:flag method:keyword:get|post|dialog autocomplete:keyword:on|off');
reflect(HTMLFormElement, 'enctype:keyword:application/x-www-form-urlencoded|multipart/form-data|text/plain');
makeIterable(HTMLFormElement, false);

module.exports = { HTMLFieldSetElement, HTMLFormControlsCollection, HTMLFormElement, RadioNodeList };
for (const Class of Object.values(module.exports)) defineInterface(Class);
