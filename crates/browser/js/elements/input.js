'use strict';
// https://html.spec.whatwg.org/#the-input-element, and text areas.

const { defineInterface } = require('#web/webidl.js');
const { include, toText } = require('../base/idl.js');
const { assignValue, directionOf, selectByScript, selectionOf } = require('../controls/editing.js');
const { controlType, isTextField } = require('../controls/kinds.js');
const { sanitize, toNumber, valueIsAttribute, valueOf } = require('../controls/values.js');
const { reflect } = require('../nodes/reflect.js');
const { setAttribute } = require('../tree/attributes.js');
const { edits, replaceAllWithText } = require('../tree/mutations.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { idOf } = require('../tree/wrappers.js');
const { ChosenType, Control, OF_SUBMITTERS } = require('./controls.js');
const { HTMLElement } = require('./html-element.js');

/** @param {number} field */
function showsSelection(field) {
  return isTextField(field) && controlType(field) !== 'email' && controlType(field) !== 'number';
}

const Field = {
  get value() {
    if (controlType(idOf(this)) !== 'file') return valueOf(idOf(this));
    const [first] = require('../controls/files.js').filesOf(idOf(this));
    return first ? `C:\\fakepath\\${first.name}` : '';
  },

  set value(value) {
    const id = idOf(this);
    edits.markDirty();
    if (controlType(id) === 'file') require('../controls/files.js').chosen.delete(id);
    else if (valueIsAttribute(controlType(id))) setAttribute(id, 'value', toText(value));
    else assignValue(id, sanitize(id, toText(value)));
  },

  get selectionStart() {
    return showsSelection(idOf(this)) ? selectionOf(idOf(this))[0] : null;
  },

  set selectionStart(given) {
    const start = Number(given) >>> 0;
    selectByScript(idOf(this), start, Math.max(start, selectionOf(idOf(this))[1]));
  },

  get selectionEnd() {
    return showsSelection(idOf(this)) ? selectionOf(idOf(this))[1] : null;
  },

  set selectionEnd(end) {
    selectByScript(idOf(this), selectionOf(idOf(this))[0], Number(end) >>> 0);
  },

  /**
   * @param {number} start
   * @param {number} end
   */
  setSelectionRange(start, end, direction = 'forward') {
    selectByScript(idOf(this), start >>> 0, end >>> 0, direction === 'backward' ? direction : 'forward');
  },

  get selectionDirection() {
    return showsSelection(idOf(this)) ? directionOf(idOf(this)) : null;
  },

  /** @param {string} text @param {number} [start] @param {number} [end] */
  setRangeText(text, start = undefined, end = undefined, mode = 'preserve') {
    const [id, value] = [idOf(this), valueOf(idOf(this))];
    const former = selectionOf(id);
    const [from, to] = [start ?? former[0], end ?? former[1]];
    const after = from + `${text}`.length;
    assignValue(id, value.slice(0, from) + text + value.slice(to));
    const kept = former.map((place, index) =>
      place > to ? place + after - to : place > from ? [from, after][index] : place,
    );
    const [first, last] = { select: [from, after], start: [from, from], end: [after, after] }[mode] ?? kept;
    selectByScript(id, first, last);
  },

  select() {
    selectByScript(idOf(this), 0, Infinity);
    require('../controls/focus.js').focus(idOf(this));
  },
};

class HTMLInputElement extends HTMLElement {
  get checked() {
    return state.isChecked(idOf(this));
  }

  set checked(checked) {
    state.setChecked(idOf(this), !!checked);
    edits.markDirty();
  }

  /** @returns {object | null} */
  get files() {
    return controlType(idOf(this)) === 'file' ? require('../controls/files.js').filesOf(idOf(this)) : null;
  }

  set files(list) {
    if (list) require('../controls/files.js').chosen.set(idOf(this), list);
  }

  get indeterminate() {
    return state.isIndeterminate(idOf(this));
  }

  set indeterminate(indeterminate) {
    state.setIndeterminate(idOf(this), !!indeterminate);
  }

  get valueAsNumber() {
    const id = idOf(this);
    if (controlType(id) === 'date') return Date.parse(valueOf(id));
    return ['number', 'range'].includes(controlType(id)) ? (toNumber(valueOf(id)) ?? NaN) : NaN;
  }

  set valueAsNumber(number) {
    const id = idOf(this);
    const text = controlType(id) === 'date' ? (new Date(number).toJSON()?.slice(0, 10) ?? '') : `${Number(number)}`;
    assignValue(id, sanitize(id, text));
  }
}

class HTMLTextAreaElement extends HTMLElement {
  get type() {
    return 'textarea';
  }

  get defaultValue() {
    return tree.text(idOf(this));
  }

  set defaultValue(text) {
    replaceAllWithText(idOf(this), `${text}`);
  }

  get textLength() {
    return valueOf(idOf(this)).length;
  }
}

include(HTMLInputElement, ChosenType);
for (const Class of [HTMLInputElement, HTMLTextAreaElement]) {
  include(Class, Control, Field);
  defineInterface(Class);
  reflect(
    Class,
    'name placeholder autocomplete disabled:flag readOnly:flag required:flag maxLength:integer:-1 minLength:integer:-1',
  );
}
reflect(HTMLInputElement, `defaultValue=value defaultChecked=checked:flag multiple:flag ${OF_SUBMITTERS}`);
reflect(HTMLInputElement, 'accept alt min max step pattern size:integer:20 src:url');
reflect(HTMLTextAreaElement, 'rows:integer:2 cols:integer:20 wrap');

module.exports = { HTMLInputElement, HTMLTextAreaElement };
