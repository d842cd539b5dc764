'use strict';
// The members that all form controls have, and the button, output and label elements.

const { defineInterface, internal } = require('#web/webidl.js');
const { include } = require('../base/idl.js');
const { controlOf, controlType, labelsOf } = require('../controls/kinds.js');
const { reflect } = require('../nodes/reflect.js');
const { setAttribute } = require('../tree/attributes.js');
const { replaceAllWithText } = require('../tree/mutations.js');
const { formOwner } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { idOf, oncePerNode, wrapOrNull } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

/** The attributes by which a button overrides those of its form. */
const OF_SUBMITTERS =
  'formAction:action formMethod:override:get|post|dialog formNoValidate:flag formTarget ' +
  'formEnctype:override:application/x-www-form-urlencoded|multipart/form-data|text/plain';

const labelListOf = oncePerNode((id) => require('../tree/lists.js').liveNodes(() => labelsOf(id)));
const validityOf = oncePerNode((id) => new (require('../controls/validity.js').ValidityState)(internal, id));

const Control = {
  get form() {
    return wrapOrNull(formOwner(idOf(this)));
  },

  get labels() {
    return labelListOf(this);
  },

  get willValidate() {
    return require('../controls/validity.js').willValidate(idOf(this));
  },

  get validity() {
    return validityOf(this);
  },

  get validationMessage() {
    return require('../controls/validity.js').validationMessage(idOf(this));
  },

  /** @param {string} message */
  setCustomValidity(message) {
    require('../controls/validity.js').customMessages.set(idOf(this), `${message}`);
  },

  checkValidity() {
    return require('../controls/validity.js').checkValidity([idOf(this)]);
  },

  reportValidity() {
    return require('../controls/validity.js').reportValidity([idOf(this)]);
  },
};

const ChosenType = {
  get type() {
    return controlType(idOf(this));
  },

  set type(type) {
    setAttribute(idOf(this), 'type', `${type}`);
  },
};

class HTMLButtonElement extends HTMLElement {}

class HTMLOutputElement extends HTMLElement {
  get type() {
    return 'output';
  }

  get value() {
    return tree.text(idOf(this));
  }

  set value(value) {
    replaceAllWithText(idOf(this), `${value}`);
  }
}

class HTMLLabelElement extends HTMLElement {
  get control() {
    return wrapOrNull(controlOf(idOf(this)));
  }

  get form() {
    const control = controlOf(idOf(this));
    return wrapOrNull(control && formOwner(control));
  }
}

include(HTMLButtonElement, Control, ChosenType);
include(HTMLOutputElement, Control);
reflect(HTMLButtonElement, `name value disabled:flag ${OF_SUBMITTERS}`);
reflect(HTMLOutputElement, 'name htmlFor=for:tokens');
reflect(HTMLLabelElement, 'htmlFor=for');
for (const Class of [HTMLButtonElement, HTMLOutputElement, HTMLLabelElement]) defineInterface(Class);

module.exports = { OF_SUBMITTERS, ChosenType, Control, HTMLButtonElement, HTMLLabelElement, HTMLOutputElement };
