'use strict';
// Applies edits to the selection of an `input` or a `textarea`.

const { directionOf, edit, selectByUser, selectionOf } = require('../controls/editing.js');
const { controlType } = require('../controls/kinds.js');
const { rawValue } = require('../controls/values.js');
const { integerAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { perform } = require('./history.js');

/** @import { LaidOutText, Line, TextSelection } from './movement.js' */

/** @type {{ key: string, caret: Pick<TextSelection, 'isUpstream' | 'x'> }} What the last move left, and for which selection. */
let lastMove = { key: '', caret: {} };

/** @implements {LaidOutText} */
class FieldEditor {
  isRich = false;
  hasCaretPlace = true;
  /** What the field has taken of the last text that was inserted. */
  accepted = '';

  /** @param {number} element */
  constructor(element) {
    this.element = this.startElement = element;
    this.isMultiline = tree.kindOf(element) === 'textarea';
  }

  get text() {
    return rawValue(this.element);
  }

  get span() {
    return selectionOf(this.element);
  }

  describeSelection = () => `${this.element} ${this.span} ${this.text}`;

  saveSelection = () => {
    const [span, direction] = [this.span, directionOf(this.element)];
    return () => selectByUser(this.element, ...span, direction, false);
  };

  /** @returns {(Line & { bottom: number, stops: number[][] })[]} measured from the corner of the content box */
  lines() {
    require('../style/update.js').updateLayout(false);
    const shown = controlType(this.element) === 'password' ? '*'.repeat(this.text.length) : this.text;
    const lines = require('../style/text.native').fieldLines(this.element, shown, this.isMultiline);
    return lines.map(([, bottom, stops]) => ({ start: stops[0][0], end: stops[stops.length - 1][0], bottom, stops }));
  }

  /** @param {number} index @param {boolean} isUpstream */
  caretRect(index, isUpstream) {
    const places = this.lines().flatMap(({ bottom, stops }) =>
      stops.flatMap(([offset, x]) => (offset === index ? [[x, bottom, 0, 0]] : [])),
    );
    return places.at(isUpstream ? 0 : -1) ?? [0, 0, 0, 0];
  }

  /** @param {{ stops: number[][] }} line @param {number} x */
  indexOnLine({ stops }, x) {
    return stops.reduce((best, stop) => (Math.abs(stop[1] - x) < Math.abs(best[1] - x) ? stop : best))[0];
  }

  /** @param {number} x @param {number} y A point of the viewport. */
  indexAt(x, y) {
    if (this.text === '') return 0;
    const lines = this.lines();
    const [left, top] = require('../style/layout.native').pointInContent(this.element, x, y) ?? [0, 0];
    const line = this.isMultiline ? lines.find(({ bottom }) => top < bottom) : lines[0];
    return line ? this.indexOnLine(line, left) : this.text.length;
  }

  /** @param {boolean} extendsIt @param {boolean} isBackward @param {string | number} granularity */
  modified(extendsIt, isBackward, granularity) {
    const [anchor, focus] = directionOf(this.element) === 'backward' ? this.span.reverse() : this.span;
    const selection = { anchor, focus, ...(lastMove.key === this.describeSelection() && lastMove.caret) };
    const unit = this.isMultiline || /character|word/.test(`${granularity}`) ? granularity : 'documentboundary';
    return require('./movement.js').modified(this, selection, extendsIt, isBackward, unit);
  }

  /** @param {TextSelection} selection */
  select({ anchor, focus, isUpstream, x }) {
    selectByUser(
      this.element,
      Math.min(anchor, focus),
      Math.max(anchor, focus),
      focus < anchor ? 'backward' : 'forward',
    );
    lastMove = { key: this.describeSelection(), caret: { isUpstream, x } };
  }

  selectAll() {
    this.select({ anchor: 0, focus: this.text.length });
  }

  reveal() {}

  /** @param {number} from @param {number} to @param {string} text */
  #replace(from, to, text) {
    const { element, text: former } = this;
    const next = former.slice(0, from) + text + former.slice(to);
    // A value that a script has set since is not the user's to undo.
    const change = (/** @type {string} */ a, /** @type {string} */ b) => () =>
      void (rawValue(element) === a && edit(element, b));
    if (from < to || text) perform({ redo: change(former, next), undo: change(next, former) });
    selectByUser(element, from + text.length, from + text.length);
  }

  /** @param {boolean} isBackward @param {string} granularity @returns {[from: number, to: number]} */
  spanToDelete(isBackward, granularity) {
    const [from, to] = this.span;
    if (from < to) return [from, to];
    if (isBackward && granularity === 'character')
      return [require('./boundaries.js').stepByBackspace(this.text, to), to];
    const { focus } = this.modified(true, isBackward, granularity);
    return [Math.min(focus, from), Math.max(focus, to)];
  }

  deleteSelection() {
    this.#replace(...this.span, '');
  }

  /** @param {boolean} isBackward @param {string} granularity */
  delete(isBackward, granularity) {
    this.#replace(...this.spanToDelete(isBackward, granularity), '');
  }

  /** @param {string} text */
  insertText(text) {
    const [[from, to], maxLength] = [this.span, integerAttribute(this.element, 'maxlength') ?? -1];
    let accepted = this.isMultiline
      ? text.replace(/\r\n?/g, '\n')
      : text.replace(/[\r\n]+$/, '').replace(/\r\n|[\r\n]/g, ' ');
    if (controlType(this.element) === 'number') accepted = accepted.replace(/[^\d.e+-]/gi, '');
    else if (maxLength >= 0)
      accepted = accepted
        .slice(0, Math.max(maxLength - this.text.length + to - from, 0))
        .replace(/[\ud800-\udbff]$/, '');
    this.accepted = accepted;
    if (accepted || !text) this.#replace(from, to, accepted);
  }

  insertBreak() {
    if (this.isMultiline) this.insertText('\n');
  }
}

module.exports = { FieldEditor };
