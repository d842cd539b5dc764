'use strict';
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames

const { invoke } = require('#web/runtime.native');
const { checkCallback } = require('./callbacks.js');
const { frameTimestamp, requestFrame } = require('./tasks.native');

/** @type {Map<number, Function>} */
const callbacks = new Map();
let lastHandle = 0;

/** https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering */
function updateRendering() {
  const timestamp = [frameTimestamp()];
  const lastOfThisFrame = lastHandle;
  for (const [handle, callback] of callbacks) {
    if (handle > lastOfThisFrame) break;
    callbacks.delete(handle);
    invoke(callback, undefined, timestamp);
  }
}

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  checkCallback(callback, 'requestAnimationFrame');
  callbacks.set(++lastHandle, callback);
  requestFrame(updateRendering);
  return lastHandle;
}

/** @param {any} handle */
function cancelAnimationFrame(handle) {
  callbacks.delete(handle | 0);
}

module.exports = { requestAnimationFrame, cancelAnimationFrame };
