'use strict';
// https://w3c.github.io/pointerevents/#pointer-capture. The mouse is the only pointer.

const { domError } = require('../base/idl.js');
const { shared } = require('../base/shared.js');

const MOUSE_ID = 1;

const pointer = shared('pointer', () => ({
  /** In the top page's viewport. */
  x: 0,
  y: 0,
  buttons: 0,
  hasPressed: false,
  isDragging: false,
  /** Becomes the capture target just before the next pointer event. */
  pendingCapture: 0,
  captureTarget: 0,
  /** An `svg` or a `select`, whose content has no boxes, and the descendant of it that the scenario has named. */
  part: [0, 0],
}));

/** @param {number} pointerId @param {string} method */
function checkPointer(pointerId, method) {
  if ((pointerId | 0) !== MOUSE_ID)
    throw domError('NotFoundError', `Element.${method}`, 'No active pointer with the given id is found.');
}

/** @param {number} element @param {number} pointerId */
function capture(element, pointerId) {
  checkPointer(pointerId, 'setPointerCapture');
  if (pointer.buttons !== 0) pointer.pendingCapture = element;
}

/** @param {number} element @param {number} pointerId */
function release(element, pointerId) {
  checkPointer(pointerId, 'releasePointerCapture');
  if (pointer.pendingCapture === element) pointer.pendingCapture = 0;
}

/** @param {number} element @param {number} pointerId */
const hasCapture = (element, pointerId) => (pointerId | 0) === MOUSE_ID && pointer.pendingCapture === element;

module.exports = { MOUSE_ID, capture, hasCapture, pointer, release };
