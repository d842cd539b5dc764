'use strict';
// The events of the mouse, as this window makes them. Each window that the mouse reaches loads this file.

const { fire } = require('#web/events.js');
const { MOUSE_ID, pointer } = require('../events/pointer-capture.js');
const { DragEvent, MouseEvent, PointerEvent, WheelEvent } = require('../events/ui-events.js');
const { pointInContent } = require('../style/layout.native');
const { flatInclusiveAncestors } = require('../tree/components.native');
const { page } = require('../tree/page.js');
const { isDisabled } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { wrap } = require('../tree/wrappers.js');

const MOUSE = { pointerId: MOUSE_ID, pointerType: 'mouse', isPrimary: true };
/** These events reach neither a disabled control nor its ancestors. */
const PRESSES = ['mousedown', 'mouseup', 'click', 'auxclick', 'dblclick'];

/** @param {import('../tree/page.js').Page} content @returns {number[]} where the mouse is in its viewport */
function pointIn(content) {
  if (!content.parent) return [pointer.x, pointer.y];
  const [x, y] = pointIn(content.parent);
  return pointInContent(content.frameElement, x, y) ?? [x, y];
}

/** @param {number} node */
const isDisabledControl = (node) => isDisabled(node) && !tree.matches(node, 'fieldset, optgroup');

/**
 * @param {number} node
 * @param {string} type
 * @param {Record<string, unknown>} [init]
 * @returns {boolean} false if a listener cancelled it
 */
function send(node, type, init = undefined) {
  const isPointer = /pointer|^(aux)?click|contextmenu/.test(type);
  const propagates = !/^(mouse|pointer)(enter|leave)$/.test(type);
  const round = (/** @type {number} */ length) => (type.startsWith('pointer') ? length : Math.floor(length));
  const [clientX, clientY] = pointIn(page).map(round);
  const fields = {
    ...(isPointer && MOUSE),
    bubbles: propagates,
    cancelable: propagates,
    composed: propagates,
    view: globalThis,
    buttons: pointer.buttons,
    clientX,
    clientY,
    screenX: round(pointer.x),
    screenY: round(pointer.y),
    button: isPointer ? -1 : 0,
    ...init,
  };
  const Class = isPointer ? PointerEvent : init?.dataTransfer ? DragEvent : type === 'wheel' ? WheelEvent : MouseEvent;
  const event = new Class(type, fields);
  if (init?.button === undefined) Object.defineProperty(event, 'which', { value: 0 });
  const ancestors = PRESSES.includes(type) ? flatInclusiveAncestors(node) : [];
  const barrier = ancestors.find(isDisabledControl);
  return barrier === node || fire(wrap(node), event, undefined, barrier ? wrap(barrier) : undefined);
}

module.exports = { pointIn, send };
