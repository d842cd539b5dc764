'use strict';
// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames

const host = require('#web/host.js');
const { invoke } = require('#web/runtime.native');
const { requireCallback } = require('../base/idl.js');
const { frameTimestamp, requestFrame } = require('../rendering.native');

/** @type {Map<number, Function>} */
const callbacks = new Map();
let lastHandle = 0;

function runCallbacks() {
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
  requireCallback(callback, 'Window.requestAnimationFrame');
  callbacks.set(++lastHandle, callback);
  if (host.hasDocument) require('./update.js').atNextFrame('callbacks', runCallbacks);
  else requestFrame();
  return lastHandle;
}

/** @param {any} handle */
function cancelAnimationFrame(handle) {
  callbacks.delete(handle | 0);
}

module.exports = { requestAnimationFrame, cancelAnimationFrame, runCallbacks };
