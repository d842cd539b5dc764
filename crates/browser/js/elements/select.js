'use strict';
// https://html.spec.whatwg.org/#the-select-element

const { defineInterface } = require('#web/webidl.js');
const { collapseWhitespace, include } = require('../base/idl.js');
const { indexedTraps, makeIterable } = require('../base/indexed.js');
const { optionValue } = require('../controls/values.js');
const { reflect } = require('../nodes/reflect.js');
const { hasAttribute, setAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const { HTMLCollection, liveElements, liveList, untilNextEdit, withName } = require('../tree/lists.js');
const { insert, remove, replaceAllWithText } = require('../tree/mutations.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { HTML, PAGE, findId, idOf, nodeArgument, oncePerNode, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { Control } = require('./controls.js');
const { HTMLElement } = require('./html-element.js');

/** @param {number} select */
function optionsIn(select) {
  return tree.queryAll(select, 'option');
}

/** @type {WeakMap<object, number>} */
const selectsByOptions = new WeakMap();

/** @param {object} holder A select, or its `options`. */
function selectOf(holder) {
  return selectsByOptions.get(holder) ?? idOf(holder);
}

const optionListOf = oncePerNode((id) => {
  const list = liveElements(() => optionsIn(id), HTMLOptionsCollection);
  selectsByOptions.set(list, id);
  return list;
});
const selectedListOf = oncePerNode((id) => liveList(HTMLCollection, () => state.selectedOptions(id)));

/** Chromium's limit on growing a list by setting its length. */
const MAX_OPTIONS = 100_000;

const OptionList = {
  get length() {
    return optionsIn(selectOf(this)).length;
  },

  set length(length) {
    const select = selectOf(this);
    const options = optionsIn(select);
    length >>>= 0;
    if (length > MAX_OPTIONS) return;
    for (const option of options.slice(length)) remove(option);
    for (let count = options.length; count < length; count++)
      insert(select, createOption(), 0, 'HTMLSelectElement.length');
  },

  get selectedIndex() {
    return optionsIn(selectOf(this)).indexOf(state.selectedOptions(selectOf(this))[0]);
  },

  set selectedIndex(index) {
    state.selectOnly(selectOf(this), optionsIn(selectOf(this))[index | 0] ?? 0);
  },

  /**
   * @param {object} element
   * @param {object | number | null} [before]
   */
  add(element, before = null) {
    const member = 'HTMLSelectElement.add';
    const select = selectOf(this);
    const next = findId(before) || (before !== null && optionsIn(select)[Number(before)]) || 0;
    insert(
      next && tree.contains(select, tree.parent(next)) ? tree.parent(next) : select,
      nodeArgument(element, member),
      next,
      member,
    );
  },

  /** @param {number} [index] Without an index, a select removes itself. */
  remove(index = undefined) {
    const node = index === undefined ? findId(this) : optionsIn(selectOf(this))[index | 0];
    if (node) remove(node);
  },
};

class HTMLOptionsCollection extends HTMLCollection {}

class HTMLSelectElement extends HTMLElement {
  /**
   * @param {symbol} key
   * @param {number} id
   */
  constructor(key, id) {
    const options = untilNextEdit(() => optionsIn(id));
    super(key, id, indexedTraps({ length: () => options().length, item: (index) => wrap(options()[index]) }));
  }

  get type() {
    return hasAttribute(idOf(this), 'multiple') ? 'select-multiple' : 'select-one';
  }

  get options() {
    return optionListOf(this);
  }

  get selectedOptions() {
    return selectedListOf(this);
  }

  get value() {
    const [option] = state.selectedOptions(idOf(this));
    return option ? optionValue(option) : '';
  }

  set value(value) {
    value = `${value}`;
    state.selectOnly(idOf(this), optionsIn(idOf(this)).find((option) => optionValue(option) === value) ?? 0);
  }

  /** @param {number} index */
  item(index) {
    return wrapOrNull(optionsIn(idOf(this))[index >>> 0]);
  }

  /** @param {string} name */
  namedItem(name) {
    return wrapOrNull(withName(optionsIn(idOf(this)), `${name}`)[0]);
  }
}

class HTMLOptionElement extends HTMLElement {
  get selected() {
    return state.isChecked(idOf(this));
  }

  set selected(selected) {
    state.setChecked(idOf(this), !!selected);
  }

  get value() {
    return optionValue(idOf(this));
  }

  set value(value) {
    setAttribute(idOf(this), 'value', `${value}`);
  }

  get text() {
    return collapseWhitespace(tree.text(idOf(this)));
  }

  set text(text) {
    replaceAllWithText(idOf(this), `${text}`);
  }

  get label() {
    return tree.getAttribute(idOf(this), 'label') ?? this.text;
  }

  set label(label) {
    setAttribute(idOf(this), 'label', `${label}`);
  }

  get index() {
    const select = tree.closest(idOf(this), 'select');
    return select && optionsIn(select).indexOf(idOf(this));
  }

  get form() {
    const select = tree.closest(idOf(this), 'select');
    return wrapOrNull(select && state.formOwner(select));
  }
}

function createOption() {
  return tree.createElement(PAGE, HTML, '', 'option');
}

/**
 * @param {string} text
 * @param {string} [value]
 */
function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const option = createOption();
  replaceAllWithText(option, `${text}`);
  if (value !== undefined) setAttribute(option, 'value', `${value}`);
  setBooleanAttribute(option, 'selected', !!defaultSelected);
  if (selected || defaultSelected) state.setChecked(option, !!selected);
  return wrap(option);
}
Object.defineProperty(Option, 'prototype', { value: HTMLOptionElement.prototype, writable: false });

include(HTMLOptionsCollection, OptionList);
include(HTMLSelectElement, Control, OptionList);
reflect(HTMLSelectElement, 'name autocomplete disabled:flag multiple:flag required:flag size:integer');
reflect(HTMLOptionElement, 'disabled:flag defaultSelected=selected:flag');
for (const Class of [HTMLOptionsCollection, HTMLSelectElement, HTMLOptionElement]) defineInterface(Class);
makeIterable(HTMLSelectElement, false);

module.exports = { HTMLOptionElement, HTMLOptionsCollection, HTMLSelectElement, Option };
