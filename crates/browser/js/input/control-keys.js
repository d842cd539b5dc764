'use strict';
// The keys that change the value of a list, a radio group, a number or a slider.

const { fire } = require('#web/events.js');
const { peekNow } = require('#web/runtime.native');
const { collapseWhitespace } = require('../base/idl.js');
const { assignValue, forgetEdit } = require('../controls/editing.js');
const { focus, isFocusable } = require('../controls/focus.js');
const { controlType } = require('../controls/kinds.js');
const { sanitize, stepOf, toNumber, valueOf } = require('../controls/values.js');
const { simulateClick } = require('../elements/activation.js');
const { InputEvent } = require('../events/ui-events.js');
const { computedValue } = require('../style/cascade.native');
const { hasAttribute, integerAttribute } = require('../tree/attributes.js');
const { edits } = require('../tree/mutations.js');
const { fireAt } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { wrap } = require('../tree/wrappers.js');

/** How long a list waits for the next letter of an option's label. */
const TYPE_AHEAD_MS = 1000;
/** @type {Record<string, number>} How many options each key moves by. */
const OPTION_STEPS = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -3,
  PageDown: 3,
  Home: -Infinity,
  End: Infinity,
};

const typed = { list: 0, text: '', at: -Infinity };
/** The option at which a choice of several began, and the one that it has reached. */
const extent = { anchor: 0, focus: 0 };

/** @param {number} control */
function announceChange(control) {
  state.setInteracted(control, true);
  edits.markDirty();
  fireAt(control, 'input', { bubbles: true, composed: true });
  fireAt(control, 'change', { bubbles: true });
}

/** @param {number} option */
const canChoose = (option) => !state.isDisabled(option) && computedValue(option, 'display') !== 'none';

/** @param {number} list @param {number[]} options */
function choose(list, options) {
  if (options.length === 0 || `${options}` === `${state.selectedOptions(list)}`) return;
  state.selectOnly(list, options[0]);
  for (const option of options.slice(1)) state.setChecked(option, true);
  announceChange(list);
}

/** @param {number} list @param {string} chord */
function moveInList(list, chord) {
  const [options, selected, isMultiple] = [
    tree.queryAll(list, 'option'),
    state.selectedOptions(list),
    hasAttribute(list, 'multiple'),
  ];
  const isListBox = isMultiple || (integerAttribute(list, 'size') ?? 1) > 1;
  const key = chord.replace('Shift+', '');
  if (isMultiple && chord === 'Control+A') choose(list, options.filter(canChoose));
  if (!Object.hasOwn(OPTION_STEPS, key) || (isListBox && /Left|Right/.test(key)))
    return isMultiple && chord === 'Control+A';
  const step = OPTION_STEPS[key];
  const present = options.indexOf(
    selected.includes(extent.focus) ? extent.focus : (selected.at(step < 0 ? 0 : -1) ?? 0),
  );
  const ahead = step < 0 ? options.slice(0, present < 0 ? undefined : present).reverse() : options.slice(present + 1);
  const next = ahead.slice(Math.min(Math.abs(step), ahead.length) - 1).find(canChoose) ?? ahead.findLast(canChoose);
  if (!next) return true;
  const extendsIt = isMultiple && key !== chord && selected.length > 0;
  Object.assign(extent, {
    anchor: extendsIt ? (selected.includes(extent.anchor) ? extent.anchor : selected[0]) : next,
    focus: next,
  });
  const [from, to] = [extent.anchor, next].map((option) => options.indexOf(option)).sort((a, b) => a - b);
  choose(list, options.slice(from, to + 1).filter(canChoose));
  return true;
}

/** @param {number} list @param {string} character One letter, typed again and again, goes through the options that start with it. */
function typeAhead(list, character) {
  const continues = typed.list === list && peekNow() - typed.at < TYPE_AHEAD_MS;
  if (character === ' ' && !continues) return;
  Object.assign(typed, { list, text: (continues ? typed.text : '') + character.toLowerCase(), at: peekNow() });
  const isRepeat = new Set(typed.text).size === 1;
  const options = tree.queryAll(list, 'option');
  const start = Math.max(options.indexOf(state.selectedOptions(list)[0]) + Number(isRepeat), 0);
  const labelOf = (/** @type {number} */ option) =>
    collapseWhitespace(tree.getAttribute(option, 'label') || tree.text(option)).toLowerCase();
  const matches = (/** @type {number} */ option) =>
    canChoose(option) && labelOf(option).startsWith(isRepeat ? character.toLowerCase() : typed.text);
  choose(list, [...options.slice(start), ...options.slice(0, start)].filter(matches).slice(0, 1));
}

/** @param {number} radio @param {string} chord */
function moveInGroup(radio, chord) {
  if (!/^(Shift\+)?Arrow/.test(chord)) return false;
  const group = state.radioGroup(radio).filter(isFocusable);
  const next = group.at((group.indexOf(radio) + (/Left|Up/.test(chord) ? -1 : 1)) % group.length) ?? radio;
  if (next === radio) return true;
  focus(next);
  simulateClick(next, true);
  return true;
}

/** @param {number} input @param {string} name */
const numberIn = (input, name) => toNumber(tree.getAttribute(input, name));

/** @param {number} input @param {string} chord */
function stepNumber(input, chord) {
  if ((chord !== 'ArrowUp' && chord !== 'ArrowDown') || hasAttribute(input, 'readonly')) return false;
  const [sign, step, present] = [chord === 'ArrowUp' ? 1 : -1, stepOf(input) ?? 1, toNumber(valueOf(input))];
  const [min, max] = [numberIn(input, 'min') ?? -Infinity, numberIn(input, 'max') ?? Infinity];
  const base = stepOf(input) === null ? (present ?? 0) : (numberIn(input, 'min') ?? numberIn(input, 'value') ?? 0);
  // Browsers step in decimal, where three steps of 0.1 make exactly 0.3.
  const stepsTo = (/** @type {number} */ number) => Number(((number - base) / step).toPrecision(15));
  const wanted = sign > 0 ? Math.floor(stepsTo(present ?? 0)) + 1 : Math.ceil(stepsTo(present ?? 0)) - 1;
  const next = Number(
    (base + Math.max(Math.min(wanted, Math.floor(stepsTo(max))), Math.ceil(stepsTo(min))) * step).toPrecision(15),
  );
  if (present !== null && (next - present) * sign < 0) return true;
  const init = { bubbles: true, cancelable: true, composed: true, inputType: 'insertText', data: `${next}` };
  if (present !== null && !fire(wrap(input), new InputEvent('beforeinput', init))) return true;
  if (next === present) return true;
  assignValue(input, `${next}`);
  forgetEdit(input);
  announceChange(input);
  return true;
}

/** @param {number} input @param {string} chord */
function stepSlider(input, chord) {
  const [min, max, present] = [numberIn(input, 'min') ?? 0, numberIn(input, 'max') ?? 100, valueOf(input)];
  const step = stepOf(input) ?? (max - min) / 100;
  const page = Math.max((max - min) / 10, step);
  const change = {
    ArrowUp: step,
    ArrowRight: step,
    ArrowDown: -step,
    ArrowLeft: -step,
    PageUp: page,
    PageDown: -page,
    Home: min - max,
    End: max - min,
  }[chord];
  if (typeof change !== 'number') return false;
  const next = sanitize(input, `${Number((+present + change).toPrecision(15))}`);
  if (next === present) return true;
  assignValue(input, next);
  announceChange(input);
  return true;
}

/** @type {Record<string, (control: number, chord: string) => boolean>} */
const BY_TYPE = { select: moveInList, radio: moveInGroup, number: stepNumber, range: stepSlider };

/** @param {number} control One of those types. @param {string} chord @returns {boolean} whether the key is used up */
const runControlKey = (control, chord) => BY_TYPE[controlType(control)](control, chord);

module.exports = { runControlKey, typeAhead };
