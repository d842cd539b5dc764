'use strict';
// https://html.spec.whatwg.org/#sequential-focus-navigation

const { scrollToShow } = require('../rendering/scrolling.js');
const { boundingRect } = require('../style/layout.native');
const { updateLayoutOf } = require('../style/update.js');
const { integerAttribute } = require('../tree/attributes.js');
const { flatSubtree } = require('../tree/components.native');
const { requireFor, windowsInOrder } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE } = require('../tree/wrappers.js');
const { selectByUser } = require('./editing.js');
const { isFocusable, isFocusableScroller, latest, moveFocus, tabIndexOf } = require('./focus.js');
const { isTextField } = require('./kinds.js');

/** @param {number} element Positive tab indices come in order, and then the rest in tree order. */
const rank = (element) => (tabIndexOf(element) > 0 ? tabIndexOf(element) : 2 ** 31);

/** @param {number} element A group of radio buttons is one stop. */
function isStop(element) {
  if (!isFocusable(element) || tabIndexOf(element) < 0 || tree.kindOf(element) === 'dialog') return false;
  if (!tree.matches(element, 'input[type=radio i]') || state.isChecked(element)) return true;
  return !state.radioGroup(element).some((each) => state.isChecked(each) || each === state.focused());
}

/** @param {number} element A box that scrolls is a stop if the keyboard could not otherwise reach it. */
const isScrollerStop = (element) =>
  integerAttribute(element, 'tabindex') === null &&
  isFocusableScroller(element) &&
  !tree.queryAll(element, '*').some(isStop);

/** @param {number} document @param {number} current It counts as a stop. @returns {number[]} with those of its iframes */
function stopsIn(document, current) {
  const own = flatSubtree(document).filter(
    (node) => node === current || (tree.nodeType(node) === ELEMENT_NODE && (isStop(node) || isScrollerStop(node))),
  );
  return own
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((element) => {
      const content =
        tree.kindOf(element) === 'iframe' && windowsInOrder().find(({ frameElement }) => frameElement === element);
      const inner = content ? stopsIn(content.document, current) : [];
      return inner.length === 0 || element === current ? [element, ...inner] : inner;
    });
}

function startingPoint() {
  const isClickLater = state.clicked() !== 0 && state.clicked() !== latest.clicked;
  const start = state.focused() || (isClickLater ? state.clicked() : latest.focused);
  return start && tree.isInPage(start) && tree.matches(start, ':not(:root, body)') ? start : 0;
}

/** @param {boolean} isBackward Moves the focus on, as the Tab key does. */
function focusNext(isBackward) {
  const current = startingPoint();
  const stops = stopsIn(windowsInOrder()[0].document, current);
  if (isBackward) stops.reverse();
  const next = stops[stops.indexOf(current) + 1];
  if (!next) {
    moveFocus(0);
    return void Object.assign(latest, { focused: 0, clicked: state.clicked() });
  }
  if (tree.kindOf(next) === 'input' && isTextField(next)) selectByUser(next, 0, Infinity);
  requireFor(next, 'browser/controls/focus.js').moveFocus(next, true);
  if (state.focused() !== next) return;
  updateLayoutOf(next, false);
  const rect = boundingRect(next);
  if (rect) scrollToShow(next, ['if needed', 'if needed'], 'instant', rect);
}

module.exports = { focusNext };
