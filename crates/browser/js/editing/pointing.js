'use strict';
// Carets at points of the viewport, for the mouse and for `caretPositionFromPoint`.

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { isTextField } = require('../controls/kinds.js');
const { computedValue } = require('../style/cascade.native');
const { elementsUnder } = require('../style/geometry.js');
const { caretAt, textRects } = require('../style/text.native');
const { updateLayout } = require('../style/update.js');
const { flatInclusiveAncestors, rootOf, shadowHost } = require('../tree/components.native');
const { editingHost } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const { editorOf, editorOfSelection, fireSelectStart } = require('./editors.js');
const { ancestorsWithin, before, blockOf, is, isText, rootOfCaret } = require('./nodes.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

const STARTS_NO_SELECTION = 'button, input, select, [draggable=true i], :is(a[href], img):not([draggable=false i])';

/** @param {number} element @param {number} x @param {number} y @returns {{ point: BoundaryPoint, line?: number }} */
function hitIn(element, x, y) {
  const hit = caretAt(element, x, y);
  return hit ? { point: require('./rendered-text.js').pointOfHit(hit), line: hit[2] } : { point: [element, 0] };
}

/** @param {number} element @param {number} x @param {number} y @returns {number} the text at the point, or else the element */
function nodeAt(element, x, y) {
  const [node] = hitIn(element, x, y).point;
  const holds = (/** @type {number[]} */ [left, top, width, height]) =>
    x >= left && x < left + width && y >= top && y < top + height;
  return isText(node) && textRects(node, 0, tree.text(node).length).some(holds) ? node : element;
}

/** @param {number} element Style must be clean. */
function canStartSelection(element) {
  if (editingHost(element)) return !is(element, 'input, select');
  return (
    computedValue(element, 'user-select') !== 'none' &&
    !flatInclusiveAncestors(element).some((each) => is(each, STARTS_NO_SELECTION))
  );
}

/** @param {number} element @param {number} x @param {number} y @param {number} clicks */
function selectInContent(element, x, y, clicks) {
  const { point, line } = hitIn(element, x, y);
  // Only the block is read where nothing can be edited, since a page may be long.
  const block = blockOf(point[0], rootOfCaret(point[0]));
  const root =
    editingHost(element) ||
    editingHost(point[0]) ||
    (ancestorsWithin(point[0], tree.parent(block)).findLast((each) => is(each, '*') && !editingHost(each)) ?? block);
  const content = require('./rendered-text.js').renderedText(root);
  const index = content.nearestIndex(point);
  const [anchor, focus] = clicks === 2 ? require('./boundaries.js').wordAround(content.text, index) : [index, index];
  const isUpstream = index > 0 && content.leafAt(index - 1)?.line === line;
  require('./selection-state.js').selectIn(content, { anchor, focus, isUpstream }, false);
}

/**
 * What a press of the mouse does to the selection.
 * @param {number} element The one that was hit. @param {number} x @param {number} y @param {number} clicks
 * @param {boolean} keepsRange The right button leaves a selection for its menu.
 * @returns {boolean} whether dragging now changes the selection
 */
function selectAt(element, x, y, clicks, keepsRange) {
  if (keepsRange && require('./selection.js').selection.type === 'Range') return false;
  updateLayout(false);
  const editor = isTextField(element) && editorOf(element);
  if (editor && 'indexAt' in editor) {
    const index = editor.indexAt(x, y);
    const [anchor, focus] = clicks === 2 ? require('./boundaries.js').wordAround(editor.text, index) : [index, index];
    editor.select({ anchor, focus });
    return true;
  }
  if (!is(element, '*') || !canStartSelection(element) || !fireSelectStart(nodeAt(element, x, y))) return false;
  updateLayout(false);
  const body = is(element, ':root') && tree.query(element, 'body');
  if (tree.isInPage(element)) selectInContent(body && editingHost(body) ? body : element, x, y, clicks);
  return true;
}

/**
 * What one move with the button down does. Chromium selects text in a field, and elsewhere only moves the caret.
 * @param {number} element @param {number} x @param {number} y
 */
function dragTo(element, x, y) {
  updateLayout(false);
  const editor = editorOfSelection();
  if (!editor || !is(element, '*')) return;
  if ('indexAt' in editor) return editor.select({ anchor: editor.span[0], focus: editor.indexAt(x, y) });
  const focus = editor.content.nearestIndex(hitIn(element, x, y).point);
  editor.select({ anchor: focus, focus });
}

/** @param {number} x @param {number} y @param {number[]} shadowRoots Those that it may be in. @returns {BoundaryPoint | null} */
function pointFromViewport(x, y, shadowRoots) {
  const [element] = elementsUnder(PAGE, x, y);
  if (!element) return null;
  const editor = isTextField(element) && editorOf(element);
  /** @type {BoundaryPoint} */
  let point = editor && 'indexAt' in editor ? [element, editor.indexAt(x, y)] : hitIn(element, x, y).point;
  for (let root; shadowHost((root = rootOf(point[0]))) && !shadowRoots.includes(root);)
    point = before(shadowHost(root));
  return point;
}

/** https://drafts.csswg.org/cssom-view/#caretposition */
class CaretPosition {
  #point;

  /** @param {symbol} key @param {BoundaryPoint} point */
  constructor(key, point) {
    requireInternal(key, 'CaretPosition');
    this.#point = point;
  }

  get offsetNode() {
    return wrap(this.#point[0]);
  }

  get offset() {
    return this.#point[1];
  }

  getClientRect() {
    const [node] = this.#point;
    if (!tree.isInPage(node)) return null;
    const content = require('./rendered-text.js').renderedText(rootOfCaret(node));
    return new (require('../style/rects.js').DOMRect)(...content.caretRect(content.nearestIndex(this.#point), false));
  }
}
defineInterface(CaretPosition);

/** @param {number} x @param {number} y @param {number[]} shadowRoots */
function caretPositionFromPoint(x, y, shadowRoots) {
  const point = pointFromViewport(x, y, shadowRoots);
  return point && new CaretPosition(internal, point);
}

/** @param {number} x @param {number} y */
function caretRangeFromPoint(x, y) {
  const found = pointFromViewport(x, y, []);
  if (!found) return null;
  const { Range, setBounds } = require('../nodes/range.js');
  const [range, point] = [new Range(), isTextField(found[0]) ? before(found[0]) : found];
  setBounds(range, { start: point, end: point });
  return range;
}

module.exports = { CaretPosition, caretPositionFromPoint, caretRangeFromPoint, dragTo, selectAt };
