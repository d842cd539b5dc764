'use strict';
// The root of node:test, and what it does about errors that no test awaits and about the end of the process.

const { AsyncLocalStorage } = require('../async_hooks.js');
const plan = require('./plan.js');
const { defer, setTimer } = require('./timers.js');

/** @import { Test } from './test.js' */

// Node keeps its loop alive for as long as a test waits, so an unreferenced timer can still wake it. That has an end here.
const KEEP_ALIVE = 120_000;

const harness = {
  /** Holds the test on whose behalf code runs. */
  storage: new AsyncLocalStorage(),
  /** @type {Test | undefined} */
  root: undefined,
  /** @type {InstanceType<typeof import('./events.js').Reporter> | undefined} Under `everytick test` there is none. */
  reporter: undefined,
  /** @type {Test | undefined} The last to start of those that are part of no other test. */
  latest: undefined,
  hasFailed: false,
  stopKeepingAlive: () => {},
};

/** @returns {Test} */
const currentTest = () => /** @type {Test | undefined} */ (harness.storage.getStore()) ?? harness.root ?? createRoot();

/** What Node's flags say where `everytick test` has no plan. @param {() => void} exit */
function obeyFlags(exit) {
  const { filterOf, isOn, valuesOf } = require('./flags.js');
  plan.isFiltered = filterOf(valuesOf('--test-name-pattern'), valuesOf('--test-skip-pattern'));
  plan.settings.honoursOnly = isOn('--test-only') || !require('../process.js').env.NODE_TEST_CONTEXT;
  plan.settings.timeout = Number(valuesOf('--test-timeout').at(-1)) || undefined;
  if (isOn('--test-force-exit')) plan.endSoon = exit;
}

/** @param {typeof harness.reporter} [reporter] @param {Promise<void>} [loading] The tests wait for it. */
function createRoot(reporter, loading) {
  if (!plan.isPlanned) {
    obeyFlags(() => process.exit(summarize()));
    harness.reporter = reporter ?? new (require('./events.js').Reporter)(require('./output.js').sinkOfProcess(), true);
  }
  const root = require('./test.js').Test.createRoot(loading);
  harness.root = root;
  const process = require('../process.js');
  /** @param {unknown} error */
  function blame(error) {
    if (harness.latest || harness.storage.getStore()) return blameTest(error);
    // The file itself has not loaded.
    process.off('uncaughtException', blame).off('unhandledRejection', blame);
    const place = require('#web/runtime.native').placeOf(error);
    require('../process/lifecycle.js').handleUncaught(error, place, 'uncaughtException');
  }
  /** @type {Test | undefined} The latest test when the loop was last kept alive. */
  let keptAliveFor = root;
  function conclude() {
    if (keptAliveFor !== harness.latest && root.queue.unfinished.some((child) => !child.isOver)) {
      keptAliveFor = harness.latest;
      harness.stopKeepingAlive = setTimer(() => {}, KEEP_ALIVE, true);
      return;
    }
    if (root.cancelStuck() || root.runHooksOfEmptyFile()) return defer(() => {});
    const unbuilt = root.queue.unfinished.find((child) => !child.isOver);
    if (unbuilt) plan.failFile(`the suite "${unbuilt.name}" never ends: nothing is left that could wake it`);
    process.off('beforeExit', conclude);
    process.nextTick(summarize);
  }
  function summarize() {
    harness.reporter?.summarize(root, !harness.hasFailed);
    if (harness.hasFailed && harness.reporter?.isOfProcess) process.exitCode = 1;
    return process.exitCode;
  }
  process.on('uncaughtException', blame).on('unhandledRejection', blame).on('beforeExit', conclude);
  return root;
}

/** @param {unknown} error */
function blameTest(error) {
  const owner = currentTest();
  if (owner.isRunning && owner !== harness.root) return owner.stop(error, 'uncaughtException');
  harness.hasFailed = true;
  const [entry, where] = [(owner.unit ?? harness.latest)?.entry, 'code that ran after its test or hook had ended'];
  if (entry) entry.fail(error, where);
  else plan.failFile(error, where);
  const culprit =
    owner === harness.root
      ? 'A resource'
      : `Test "${owner.name}" at ${require('./options.js').shortPlace(owner.place)}`;
  harness.reporter?.noteAtEnd(
    `Error: ${culprit} generated asynchronous activity after the test ended. This activity created the error "${error}" ` +
      'and would have caused the test to fail, but instead triggered an uncaughtException event.',
  );
}

module.exports = { createRoot, currentTest, harness };
