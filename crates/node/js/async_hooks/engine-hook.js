'use strict';
// The one function to which the engine reports promises and callbacks. It is set on first need, since it slows both.

const { setAsyncHook } = require('../ticks.native');

/** In the order of `async-hooks.c`. */
const EVENTS = /** @type {const} */ ([
  'init',
  'before',
  'after',
  'settled',
  'callbackKept',
  'callbackBefore',
  'callbackAfter',
  'callbackReleased',
  'microtaskQueued',
]);

/** @type {Partial<Record<EVENTS[number], (first: any, second: any) => unknown>>} */
const listeners = { callbackKept: () => require('#web/runtime.native').getContextData() };
let watchesPromises = false;

/** @type {Parameters<typeof setAsyncHook>[0]} */
const dispatch = (event, first, second) => listeners[EVENTS[event]]?.(first, second);

/** True if a callback is running. @param {typeof listeners} added @param {boolean} [wantsPromises] */
function listen(added, wantsPromises = watchesPromises) {
  Object.assign(listeners, added);
  return setAsyncHook(dispatch, (watchesPromises = wantsPromises));
}

module.exports = { listen };
