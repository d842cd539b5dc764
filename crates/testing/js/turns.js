'use strict';
// The tests of a runner that has no tree of suites, and may start one test before the next is declared.

const plan = require('./plan.js');

/** @typedef {InstanceType<typeof plan.Entry>} Entry */

/** @type {Set<Entry>} The tests whose turn is yet to come, or to end. */
const open = new Set();
/** @type {Set<Entry>} */
const running = new Set();
let hasChosenBegun = false;
let hasEarlierFailed = false;
let isStopped = false;

/** @param {ConstructorParameters<typeof plan.Entry>} given */
function declare(...given) {
  const entry = new plan.Entry(...given);
  open.add(entry);
  return entry;
}

/** The runner will not run it. @param {Entry} entry @param {'skipped' | 'todo' | 'excluded'} why @param {unknown} [reason] */
function leaveOut(entry, why, reason) {
  open.delete(entry);
  entry.report(why, typeof reason === 'string' ? reason : undefined);
}

/** Whether the run is for a later test, or for none. @param {Entry} entry */
function isTooEarly(entry) {
  if (entry.isWanted) return false;
  const chosen = plan.chosen();
  return !chosen || entry.isBefore(chosen);
}

/**
 * It is the test's turn. Says what the runner is to do; after `stop` it must never go on.
 * @param {Entry} entry
 * @returns {'run' | 'skip' | 'stop'}
 */
function take(entry, runsBody = true) {
  if (isStopped) return 'stop';
  if (!entry.isWanted) {
    if (hasChosenBegun && running.size === 0) return stop();
    skip(entry);
    return 'skip';
  }
  isStopped = !entry.begin(runsBody);
  if (isStopped) return 'stop';
  running.add(entry);
  hasChosenBegun ||= entry === plan.chosen();
  return 'run';
}

/** @returns {'stop'} */
function stop() {
  isStopped = true;
  plan.finish({ isWhole: false, exits: true });
  return 'stop';
}

/** @param {Entry} entry */
function skip(entry) {
  open.delete(entry);
  if (open.size === 0) plan.endSoon();
}

/** @param {Entry} entry @param {unknown} error @param {string} [where] */
function fail(entry, error, where) {
  hasEarlierFailed ||= !hasChosenBegun;
  entry.fail(error, where);
}

/** A failure that came before stands. @param {Entry} entry @param {'passed' | 'skipped' | 'todo'} [status] */
function end(entry, status = 'passed') {
  if (!running.delete(entry)) return;
  entry.report(status);
  // The runner's exit code would hold an earlier test's failure against the chosen one.
  if (hasEarlierFailed && entry === plan.chosen()) stop();
  else skip(entry);
}

/** @param {string[]} subtests From the outermost on. */
const within = (subtests) => subtests.map((name) => `the subtest "${name}"`).join(', in ');

module.exports = { declare, end, fail, isTooEarly, leaveOut, open, running, skip, take, within };
