'use strict';
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers

const { invoke, noteOverflowedTimer, runScript } = require('#web/runtime.native');
const { cancelTimer, setTimer } = require('../tasks.native');

/** @type {Map<number, number>} From the ids that the program knows to the loop's, which other tasks share. */
const active = new Map();
/** @type {unknown[]} */
const NO_ARGUMENTS = [];
let lastId = 0;
let isStopped = false;

/**
 * @param {unknown} handler
 * @param {any} timeout
 * @param {unknown[]} args
 * @param {boolean} repeats
 */
function start(handler, timeout, args, repeats) {
  const code = typeof handler === 'function' ? handler : `${handler}`;
  // A delay is a 32-bit integer, so a huge one wraps.
  const delay = Math.max(timeout | 0, 0);
  if (typeof timeout === 'number' && timeout >= 2 ** 31) noteOverflowedTimer(`${timeout}`, delay);
  const id = ++lastId;
  if (isStopped) return id;
  // A bound function takes a third of the memory of a closure, and a page may hold many timers.
  const callback = run.bind(undefined, repeats ? 0 : id, code, args.length > 0 ? args : NO_ARGUMENTS);
  active.set(id, setTimer(callback, delay, repeats));
  return id;
}

/** @param {number} spentId 0 for an interval. @param {Function | string} code @param {unknown[]} args */
function run(spentId, code, args) {
  active.delete(spentId);
  if (typeof code === 'function') invoke(code, globalThis, args);
  else runScript('[timer string]', code);
}

/** @param {any} id */
function clear(id) {
  const key = id | 0;
  const timer = active.get(key);
  active.delete(key);
  if (timer !== undefined) cancelTimer(timer);
}

/** @param {unknown} handler @param {unknown} [timeout] @param {unknown[]} args */
const setTimeout = (handler, timeout = 0, ...args) => start(handler, timeout, args, false);
/** @param {unknown} handler @param {unknown} [timeout] @param {unknown[]} args */
const setInterval = (handler, timeout = 0, ...args) => start(handler, timeout, args, true);
const clearTimeout = (id = 0) => clear(id);
const clearInterval = (id = 0) => clear(id);

/** The window has closed. */
function stopAll() {
  isStopped = true;
  for (const id of active.keys()) clear(id);
}

module.exports = { stopAll, setTimeout, setInterval, clearTimeout, clearInterval };
