'use strict';
// What both styles of test share under `everytick test`: which tests are to run, and when the run is over.

const native = require('./plan.native');

/**
 * @typedef {object} Platform
 * @property {import('#web/deadline.js').SetTimer} setTimer
 * @property {(callback: () => void) => void} defer
 * @property {(handler: (error: unknown) => void) => void} catchUncaught
 * @property {{ code: number | undefined }} exit Holds the exit code that the program has set.
 */

// After its tests, a run goes on until its loop is empty. An interval that is left open would make that endless, so
// the run ends after this time and then a number of tasks. Runs of a single test are many, and get fewer.
const GRACE_PERIOD = 1000;
const TASKS_AFTER_ALL_TESTS = 100_000;
const TASKS_AFTER_ONE_TEST = 100;

/** No fake timer reaches it. */
const platform = /** @type {Platform} */ ({});
const settings = /** @type {native.Settings} */ ({});

/** @type {Map<string, number>} Each name that is taken, with the last number that a namesake was given. */
const names = new Map([['(the file)', 1]]);
/** @type {Entry[]} */
const entries = [];
/** @type {Entry | undefined} */
let chosenEntry;
let isSearched = true;
let hasDelayedTeardown = false;
let hasStoppedEarly = false;
let isLoaded = false;
let isIdle = false;
let cancelEnd = () => {};

/** @param {Platform} ofHost */
function adopt(ofHost) {
  Object.assign(platform, ofHost);
  const [mode, isMocha, timeout, preloads, honoursOnly, forcesExit] = native.settings();
  Object.assign(settings, { mode, isMocha, timeout, preloads, honoursOnly, forcesExit });
  if (mode === 'with earlier') native.freezeTiming();
}

/** The test that is to run alone, once it has been declared. */
function chosen() {
  if (!isSearched) chosenEntry ??= entries[native.findChosen() ?? -1];
  isSearched = true;
  return chosenEntry;
}

/** @param {string} name */
function uniqueName(name) {
  let [unique, count] = [name, names.get(name) ?? 1];
  while (names.has(unique)) unique = `${name} #${++count}`;
  names.set(unique, 1).set(name, count);
  return unique;
}

/** A test that can be run by itself: one that is not part of another. */
class Entry {
  #number;

  /**
   * @param {string[]} path The names of its suites, and its own.
   * @param {object} test The runner's own object.
   * @param {boolean} isMocha
   */
  constructor(path, test, isMocha) {
    this.test = test;
    this.#number = native.declareTest(uniqueName(path.join(' > ').replaceAll('\0', ' ').toWellFormed()), isMocha);
    entries.push(this);
    isSearched = false;
  }

  get isWanted() {
    return settings.mode === 'alone' ? this === chosen() : settings.mode !== 'nothing';
  }

  /** False if the runner is to stop here for good, since the test that the run is for is over. */
  begin(runsBody = true) {
    if (settings.mode === 'with earlier' && native.isChosenOver()) {
      hasStoppedEarly = true;
      endSoon();
      return false;
    }
    cancelEnd();
    isIdle = false;
    if (native.beginTest(this.#number, runsBody) && settings.mode === 'with earlier') platform.exit.code = undefined;
    return true;
  }

  /** @param {native.Status} status @param {string} [text] */
  report(status, text) {
    native.reportTest(this.#number, status, text);
  }

  /** @param {unknown} error @param {string} [where] Such as the hook that has thrown it. */
  fail(error, where) {
    this.report('failed', describe(error, where));
  }
}

/** For an error that no test can be blamed for. @param {unknown} error @param {string} [where] */
function failFile(error, where) {
  native.failFile(describe(error, where));
}

/** @param {unknown} error @param {string} [where] @returns {string} */
function describe(error, where) {
  if (where) return `in ${where}: ${describe(error)}`;
  if (typeof error === 'string') return error;
  const { stack, message } = Object(error);
  const isTelling = typeof stack === 'string' && stack.includes(message);
  return isTelling ? stack : require('#web/inspect.js').inspect(error);
}

/**
 * For the `after` hooks of a suite whose later tests were left out. They must not tear things down sooner than usual.
 * @param {() => void} proceed
 */
function delayTeardown(proceed) {
  if (settings.mode !== 'alone' || hasDelayedTeardown) return proceed();
  hasDelayedTeardown = true;
  platform.setTimer(proceed, GRACE_PERIOD, true);
}

/** The file's top level has run to its end. */
function noteLoaded() {
  isLoaded = true;
  if (settings.mode === 'nothing') endSoon();
  else if (isIdle) native.noteRunnerDone();
}

/** No test is left for now. */
function endSoon() {
  const { mode, forcesExit } = settings;
  cancelEnd();
  if ((mode === 'alone' || mode === 'with earlier') && !native.isChosenOver()) return;
  isIdle = true;
  // A file that is still loading may declare more tests.
  if (isLoaded || mode !== 'everything') native.noteRunnerDone();
  const tasks = mode === 'everything' ? TASKS_AFTER_ALL_TESTS : TASKS_AFTER_ONE_TEST;
  const cancel = platform.setTimer(() => endRun(forcesExit && isLoaded ? 0 : tasks), GRACE_PERIOD, false);
  cancelEnd = () => {
    cancelEnd = () => {};
    cancel();
  };
}

/** The loop is empty. Where the runner did not get through the file, a listener for the exit would find things amiss. */
function beforeExit() {
  if (settings.mode === 'nothing' || hasStoppedEarly) endRun(0);
}

/** @param {number} moreTasks */
const endRun = (moreTasks) => native.endRun(platform.exit.code ?? 0, moreTasks);

module.exports = { Entry, adopt, beforeExit, chosen, endSoon, failFile, delayTeardown, noteLoaded, platform, settings };
