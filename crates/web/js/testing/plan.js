'use strict';
// What both styles of test share under `everytick test`: which tests are to run, and when the run is over.

const native = require('../testing.native');

/**
 * @typedef {object} Platform
 * @property {(callback: () => void, delay: number, keepsAlive: boolean) => () => void} setTimer Gives what cancels it.
 * @property {(callback: () => void) => void} defer
 * @property {(handler: (error: unknown) => void) => void} catchUncaught
 */

/** What a test has left behind gets this long to do harm, as it could while later tests run. */
const AFTERMATH = 1000;

/** Each host fills this in. No fake timer reaches it. */
const platform = /** @type {Platform} */ ({});

/** @type {ReturnType<typeof native.testPlan>} */
let plan;
/** @type {Map<string, number>} */
const namesakes = new Map();
let isChosenOver = false;
let hasLingered = false;
let cancelEnd = () => {};

/** Gives the modules to load first. */
function adopt() {
  plan = native.testPlan();
  if (plan?.[0] === 'with earlier') native.varyTiming(false);
  return plan?.[3] ?? [];
}

const timeout = () => plan?.[2];

/** A test that can be run by itself: one that is not part of another. With no plan it does nothing. */
class Entry {
  #number;
  #isChosen;

  /** @param {string[]} path The names of its suites, and its own. */
  constructor(path) {
    const name = path.join(' > ').replaceAll('\0', ' ');
    const count = (namesakes.get(name) ?? 0) + 1;
    namesakes.set(name, count);
    const unique = count > 1 ? `${name} #${count}` : name;
    this.#number = plan && native.declareTest(unique);
    this.#isChosen = unique === plan?.[1];
  }

  get isWanted() {
    return plan?.[0] === 'alone' ? this.#isChosen : plan?.[0] !== 'nothing';
  }

  begin() {
    if (isChosenOver && plan?.[0] === 'with earlier') native.endRun();
    if (this.#isChosen) native.varyTiming(true);
    cancelEnd();
    this.report('running');
  }

  /** @param {native.Status} status @param {string} [text] */
  report(status, text) {
    if (this.#number !== undefined) native.reportTest(this.#number, status, text);
    isChosenOver ||= this.#isChosen && status !== 'running';
  }

  /** @param {unknown} error @param {string} [where] Such as the hook that has thrown it. */
  fail(error, where) {
    this.report('failed', (where ? `in ${where}: ` : '') + describe(error));
  }
}

/** @param {unknown} error @returns {string} */
function describe(error) {
  if (typeof error === 'string') return error;
  const { stack, message } = Object(error);
  const isTelling = typeof stack === 'string' && stack.includes(message);
  return isTelling ? stack : require('../inspect.js').inspect(error);
}

/**
 * For the `after` hooks of a suite whose later tests were left out. They must not tear things down sooner than usual.
 * @param {() => void} proceed
 */
function linger(proceed) {
  if (plan?.[0] !== 'alone' || hasLingered) return proceed();
  hasLingered = true;
  platform.setTimer(proceed, AFTERMATH, true);
}

/** No test is left for now. A server or an interval that is still open does not keep the run going. */
function endSoon() {
  const waitsForChosen = plan?.[1] !== undefined && !isChosenOver;
  cancelEnd();
  if (!plan || waitsForChosen) return;
  // With no test run, a listener for the exit would find things amiss.
  const cancel = platform.setTimer(() => native.endRun(), AFTERMATH, isListing());
  cancelEnd = () => {
    cancelEnd = () => {};
    cancel();
  };
}

const isListing = () => plan?.[0] === 'nothing';

module.exports = { Entry, adopt, endSoon, isListing, linger, platform, timeout };
