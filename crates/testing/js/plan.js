'use strict';
// The interface of all adapters: which tests are to run, what became of them, and when the run is over.

const { Deadline } = require('#web/deadline.js');
const native = require('./plan.native');

const { parse } = JSON;

/**
 * @typedef {object} Platform
 * @property {import('#web/deadline.js').SetTimer} setTimer
 * @property {(callback: () => void) => void} defer
 * @property {boolean} [isPage]
 * @property {{ code: number | undefined }} exit Holds the exit code that the program has set.
 */

// After its tests, a run goes on until its loop is empty. An interval that is left open would make that endless, so
// the run ends after this time and then a number of tasks. Runs of a single test are many, and get fewer.
const GRACE_PERIOD = 1000;
const TASKS_AFTER_ALL_TESTS = 100_000;
const TASKS_AFTER_ONE_TEST = 100;

const COLOURS = RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]*m`, 'g');

/** No fake timer reaches it. */
const platform = /** @type {Platform} */ ({});
const settings = /** @type {native.Settings} */ ({});

/** @type {Map<string, number>[]} For each file: the names that are taken, with the last number that a namesake got. */
const namesByFile = [];
/** @type {Entry[]} */
const entries = [];
/** @type {Entry | undefined} */
let chosenEntry;
/** @type {native.Mode | undefined} */
let knownMode;
let isSearched = true;
let hasDelayedTeardown = false;
let hasStoppedEarly = false;
let isLoaded = false;
let isIdle = false;
let cancelEnd = () => {};

/** @param {Platform} ofHost */
function adopt(ofHost) {
  Object.assign(platform, ofHost);
  Object.assign(settings, ...parse(native.settings()));
}

/** Which tests are to run. The later this is first called, the more the runs of a file share. */
const mode = () => (knownMode ??= native.mode());

/**
 * The runner has started, and has loaded nothing of the project. Gives the test files.
 * @returns {Promise<string[]>}
 */
async function noteStarted() {
  native.forgetProbes();
  await offerSnapshot();
  return native.files();
}

/** To be awaited once all tests are declared and before `mode` is asked, so that each can start from here. */
async function offerSnapshot() {
  native.requestSnapshot();
}

/** The test that is to run alone, once it has been declared. */
function chosen() {
  if (!isSearched) chosenEntry ??= entries[native.findChosen() ?? -1];
  isSearched = true;
  return chosenEntry;
}

/** A test that runs alone must not race with work of the loading that is long over by its real turn. */
function outwaitLoading() {
  if (native.isLoadingOver(false)) return;
  return new Promise((proceed) => {
    /** @param {number} waited */
    const wait = (waited) =>
      platform.setTimer(
        () => (native.isLoadingOver(waited >= GRACE_PERIOD) ? proceed(null) : wait(waited * 2)),
        waited,
        true,
      );
    wait(1);
  });
}

/** @param {string} name @param {number} file */
function uniqueName(name, file) {
  const names = (namesByFile[file] ??= new Map([['(the file)', 1]]));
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
   * @param {native.Site} [site] What `here` gave as the test was declared.
   * @param {number} [file] Its index among the test files.
   */
  constructor(path, test, site = native.here(), file = 0) {
    this.test = test;
    this.#number = native.declareTest(
      uniqueName(path.join(' > ').replaceAll('\0', ' ').toWellFormed(), file),
      file,
      site,
    );
    entries.push(this);
    isSearched = false;
  }

  get isWanted() {
    return mode() === 'alone' ? this === chosen() : mode() !== 'nothing';
  }

  /** @param {Entry} other */
  isBefore(other) {
    return this.#number < other.#number;
  }

  /** It runs at the same time as others, though a run that is for it alone leaves those out. */
  noteConcurrent() {
    native.noteConcurrent(this.#number);
  }

  /** False if the runner is to stop here for good, since the test that the run is for is over. */
  begin(runsBody = true) {
    if (mode() === 'with earlier' && native.isChosenOver()) {
      hasStoppedEarly = true;
      if (settings.command.runner === 'node' && !platform.isPage) endSoon();
      else stop();
      return false;
    }
    cancelEnd();
    isIdle = false;
    if (native.beginTest(this.#number, runsBody) && mode() === 'with earlier') platform.exit.code = undefined;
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
  const { name, stack, message } = Object(error);
  if (typeof stack !== 'string' || typeof message !== 'string') return require('#web/inspect.js').inspect(error);
  // A runner may give an error its message only once it knows what has gone wrong.
  const text = stack.includes(message) ? stack : `${name}: ${message}${/\n\s+at [^]*/.exec(stack)?.[0] ?? ''}`;
  return text.replaceAll(COLOURS, '');
}

/**
 * For the `after` hooks of a suite whose later tests were left out. They must not tear things down sooner than usual.
 * @param {() => void} proceed
 */
function delayTeardown(proceed) {
  if (mode() !== 'alone' || hasDelayedTeardown) return proceed();
  hasDelayedTeardown = true;
  platform.setTimer(proceed, GRACE_PERIOD, true);
}

/** The file's top level has run to its end. */
function noteLoaded() {
  isLoaded = true;
  if (isIdle) native.noteRunnerDone();
  // Tests that have yet to take their turn ask for the mode then, after a snapshot.
  else if ((knownMode || entries.length === 0) && mode() === 'nothing') endSoon();
}

/** No test is left for now. */
function endSoon() {
  const { forcesExit } = settings;
  cancelEnd();
  if ((mode() === 'alone' || mode() === 'with earlier') && !native.isChosenOver()) return;
  isIdle = true;
  // A file that is still loading may declare more tests.
  if (isLoaded || mode() !== 'everything') native.noteRunnerDone();
  const tasks = mode() === 'everything' ? TASKS_AFTER_ALL_TESTS : TASKS_AFTER_ONE_TEST;
  const cancel = platform.setTimer(() => endRun(forcesExit && isLoaded ? 0 : tasks), GRACE_PERIOD, false);
  cancelEnd = () => {
    cancelEnd = () => {};
    cancel();
  };
}

/** The runner has been cut short, so that what happens from its next turn on would not happen in a real run. */
function stop() {
  hasStoppedEarly = true;
  // Rejections that nothing handles show only once the microtasks are done.
  platform.defer(() => {
    if (!native.noteStop()) endRun(0);
    platform.setTimer(() => endRun(TASKS_AFTER_ONE_TEST), GRACE_PERIOD, false);
  });
}

/**
 * The runner has run all the tests that it was given.
 * @param {{ isWhole: boolean, exits: boolean }} how `isWhole` is false if it has left out tests after the chosen one. With
 *   `exits` it ends the process, and does not wait for the loop.
 */
function finish({ isWhole, exits }) {
  isLoaded = true;
  if (!isWhole || mode() === 'nothing') return stop();
  native.noteRunnerDone();
  if (!exits) return endSoon();
  platform.defer(() => endRun(0));
}

/**
 * Starts a runner's timeout, which the delays that a search adds do not count towards.
 * @param {number} limit
 * @param {() => void} expire
 */
const startDeadline = (limit, expire) => new Deadline(platform.setTimer, limit, expire, true);

/** The loop is empty. Where the runner did not get through the file, a listener for the exit would find things amiss. */
function beforeExit() {
  if (mode() === 'nothing' || hasStoppedEarly) endRun(0);
}

/** @param {number} moreTasks */
const endRun = (moreTasks) => native.endRun(platform.exit.code ?? 0, moreTasks);

module.exports = {
  Entry,
  abort: native.abort,
  adopt,
  beforeExit,
  chosen,
  delayTeardown,
  endSoon,
  failFile,
  finish,
  here: native.here,
  mode,
  noteLoaded,
  noteLoading: native.noteLoading,
  noteRootHook: native.noteRootHook,
  noteStarted,
  offerSnapshot,
  outwaitLoading,
  platform,
  settings,
  startDeadline,
};
