'use strict';
// The console's methods beyond plain logging.

const { apply } = require('../intrinsics.js');
const { now } = require('../runtime.native');

/** @typedef {import('../console.js').ConsoleState} State */

/**
 * Node's console prints through its own methods, so a program that patches `console.log` sees counts and tables too.
 * @param {State} state
 * @param {'log' | 'warn' | 'error'} method
 * @param {unknown[]} args
 */
function emit(state, method, args) {
  if (state.setup.flavour === 'node') apply(state.methods[method], state.methods, args);
  else state.print(method === 'log' ? 'stdout' : 'stderr', args);
}

/**
 * @param {State} state
 * @param {string} message
 */
function warnOfLabel(state, message) {
  if (state.setup.warnOfLabel) state.setup.warnOfLabel(message);
  else state.print('stderr', [message]);
}

/** @param {unknown} label */
const nameOf = (label = 'default') => `${label}`;

/**
 * @param {State} state
 * @param {unknown} value
 * @param {import('../inspect/index.js').InspectOptions} [options]
 */
function dir(state, value, options) {
  const { inspect } = require('../inspect.js');
  state.print('stdout', [
    inspect(value, { customInspect: false, ...state.setup.inspectOptions?.('stdout'), ...options }),
  ]);
}

/**
 * @param {State} state
 * @param {unknown} label
 */
function time(state, label) {
  const name = nameOf(label);
  state.startTimes ??= new Map();
  if (state.startTimes.has(name)) warnOfLabel(state, `Label '${name}' already exists for console.time()`);
  else state.startTimes.set(name, now());
}

/** @param {number} ms */
function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const hours = Math.floor(ms / 3_600_000);
  const minutes = Math.floor(ms / 60_000) % 60;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  if (hours === 0) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${hours}:${`${minutes}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * @param {State} state
 * @param {unknown} label
 * @param {unknown[]} extras
 */
function timeLog(state, label, extras, caller = 'timeLog') {
  const name = nameOf(label);
  const start = state.startTimes?.get(name);
  if (start === undefined) return warnOfLabel(state, `No such label '${name}' for console.${caller}()`);
  const elapsed = now() - start;
  emit(state, 'log', [
    '%s: %s',
    name,
    state.setup.flavour === 'node' ? formatDuration(elapsed) : `${elapsed} ms`,
    ...extras,
  ]);
}

/**
 * @param {State} state
 * @param {unknown} label
 */
function timeEnd(state, label) {
  const name = nameOf(label);
  timeLog(state, name, [], 'timeEnd');
  state.startTimes?.delete(name);
}

/**
 * @param {State} state
 * @param {unknown[]} args
 */
function trace(state, args) {
  const marker = { name: 'Trace', message: state.format('stderr', args), stack: '' };
  Error.captureStackTrace(marker);
  emit(state, 'error', [marker.stack]);
}

/**
 * @param {State} state
 * @param {unknown[]} args
 */
function failAssertion(state, args) {
  const [first, ...rest] = args;
  emit(
    state,
    'warn',
    typeof first === 'string' ? [`Assertion failed: ${first}`, ...rest] : ['Assertion failed', ...args],
  );
}

/**
 * @param {State} state
 * @param {unknown} label
 */
function count(state, label) {
  const name = nameOf(label);
  state.counts ??= new Map();
  const total = (state.counts.get(name) ?? 0) + 1;
  state.counts.set(name, total);
  emit(state, 'log', [`${name}: ${total}`]);
}

/**
 * @param {State} state
 * @param {unknown} label
 */
function countReset(state, label) {
  const name = nameOf(label);
  if (!state.counts?.delete(name)) warnOfLabel(state, `Count for '${name}' does not exist`);
}

/** @param {State} state */
const groupWidth = (state) => state.setup.groupIndentation ?? 2;

/**
 * @param {State} state
 * @param {unknown[]} heading
 */
function group(state, heading) {
  if (heading.length > 0) emit(state, 'log', heading);
  state.indentation += ' '.repeat(groupWidth(state));
}

/** @param {State} state */
function groupEnd(state) {
  state.indentation = state.indentation.slice(groupWidth(state));
}

/**
 * @param {State} state
 * @param {unknown} data
 * @param {unknown} columns
 */
function table(state, data, columns) {
  if (typeof data !== 'object' || data === null) return emit(state, 'log', [data]);
  const { formatTable } = require('./table.js');
  emit(state, 'log', [
    formatTable(data, Array.isArray(columns) ? columns : undefined, state.setup.inspectOptions?.('stdout')),
  ]);
}

module.exports = { count, countReset, dir, failAssertion, group, groupEnd, table, time, timeEnd, timeLog, trace };
