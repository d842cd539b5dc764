'use strict';
// Runs Mocha-style tests with Mocha's own spacing: each suite's list of hooks, even an empty one, starts in a new turn of
// the loop, and all else follows at once. So this is made of generators, which cost no microtask.

const { apply } = require('#web/intrinsics.js');
const { Deadline } = require('#web/deadline.js');
const { Skip } = require('./mocha-tree.js');
const plan = require('./plan.js');

/** @import { HookKind, Runnable, Suite, Test } from './mocha-tree.js' */
/** @typedef {{ error: unknown, where?: string } | undefined} Fault */
/** @template T @typedef {Generator<(resume: (value?: any) => void) => void, T, any>} Steps */

/** @type {((error: unknown) => void) | undefined} Ends the test or hook that is running. */
let interrupt;
/** @type {Test | undefined} */
let lastTest;

/** @param {Suite} root */
function runTests(root) {
  root.keepOnly();
  for (const test of root.allTests()) if (test.pending) test.entry.report('skipped');
  listRunnable(root);
  plan.platform.catchUncaught((error) => (interrupt ? interrupt(error) : blame(error)));
  const steps = runSuite(root, []);
  /** @param {unknown} [value] */
  const resume = (value) => {
    const step = steps.next(value);
    if (step.done) plan.endSoon();
    else step.value(resume);
  };
  // This is the turn that the root's `before` hooks wait for. Up to it, the runs of all tests are alike.
  plan.platform.defer(resume);
}

/** @param {unknown} error */
function blame(error) {
  if (lastTest) lastTest.entry.fail(error, 'code that ran after the test had ended');
  else plan.failFile(error, 'code that ran outside any test');
}

/** @param {Suite} suite @returns {Test[]} */
function listRunnable(suite) {
  return (suite.runnable = [...suite.tests.filter((test) => !test.pending), ...suite.suites.flatMap(listRunnable)]);
}

/** @param {Suite} suite @returns {Test[]} */
function wantedIn(suite) {
  const { mode } = plan.settings;
  if (mode !== 'alone') return mode === 'nothing' ? [] : suite.runnable;
  const chosen = /** @type {Test} */ (plan.chosen()?.test);
  return suite.runnable.includes(chosen) ? [chosen] : [];
}

/** @param {Suite} suite @param {Suite[]} outer @returns {Steps<void>} */
function* runSuite(suite, outer) {
  const wanted = wantedIn(suite);
  if (wanted.length === 0) return;
  if (suite.parent) yield plan.platform.defer;
  const fault = yield* callHooks(suite, 'before', wanted[0]);
  if (fault) {
    for (const test of wanted) conclude(test, fault);
  } else {
    const chain = [...outer, suite];
    for (const test of wanted) if (test.parent === suite) yield* runTest(test, chain);
    for (const inner of suite.suites) yield* runSuite(inner, chain);
  }
  if (suite.hooks.after.length > 0 && wanted.at(-1) !== suite.runnable.at(-1)) yield plan.delayTeardown;
  const last = /** @type {Test} */ (wanted.at(-1));
  const lateFault = yield* runHooks(suite, 'after', last);
  if (lateFault) conclude(last, lateFault);
}

/** @param {Test} test @param {Suite[]} chain @returns {Steps<void>} */
function* runTest(test, chain) {
  if (!test.entry.begin()) yield () => {};
  lastTest = test;
  for (; ; test._currentRetry++) {
    /** @type {Fault} */
    let fault;
    let entered = 0;
    while (!fault && entered < chain.length) fault = yield* runHooks(chain[entered++], 'beforeEach', test);
    const hasRun = !fault;
    fault ??= yield (resume) => call(test, test, resume);
    const isRetried = hasRun && fault && !(fault.error instanceof Skip) && test._currentRetry < test._retries;
    Object.assign(test, { state: fault ? 'failed' : 'passed', err: fault?.error });
    while (entered > 0) {
      const lateFault = yield* runHooks(chain[--entered], 'afterEach', test);
      fault ??= lateFault;
    }
    if (!isRetried) return conclude(test, fault);
  }
}

/** @param {Test} test @param {Fault} fault */
function conclude(test, fault) {
  if (!fault) test.entry.report('passed');
  else if (fault.error instanceof Skip) test.entry.report('skipped');
  else test.entry.fail(fault.error, fault.where);
}

/** @param {Suite} suite @param {HookKind} kind @param {Test} test @returns {Steps<Fault>} */
function* runHooks(suite, kind, test) {
  yield plan.platform.defer;
  return yield* callHooks(suite, kind, test);
}

/** @param {Suite} suite @param {HookKind} kind @param {Test} test @returns {Steps<Fault>} */
function* callHooks(suite, kind, test) {
  for (const hook of suite.hooks[kind]) {
    suite.ctx.currentTest = test;
    /** @type {Fault} */
    const fault = yield (resume) => call(hook, test, resume);
    if (fault) return { ...fault, where: hook.title };
  }
  return undefined;
}

/**
 * @param {Runnable} runnable
 * @param {Test} test It is blamed for whatever the runnable does after its end.
 * @param {(fault: Fault) => void} finish
 */
function call(runnable, test, finish) {
  const body = /** @type {Function} */ (runnable.fn);
  const timeoutError = () =>
    new Error(`Timeout of ${runnable._timeout}ms exceeded. Call done(), or settle the promise that is returned.`);
  let isOver = false;
  let hasTimedOut = false;
  const expire = () => {
    end({ error: timeoutError() });
    hasTimedOut = true;
  };
  let deadline = new Deadline(plan.platform.setTimer, runnable._timeout, expire, true);
  runnable.onNewTimeout = () => {
    deadline.cancel();
    deadline = new Deadline(plan.platform.setTimer, runnable._timeout, expire, true);
  };
  /** @param {Fault} fault */
  function end(fault) {
    if (hasTimedOut) return;
    if (isOver) return test.entry.fail(fault?.error ?? new Error('done() called multiple times'));
    isOver = true;
    interrupt = runnable.onNewTimeout = undefined;
    deadline.cancel();
    finish(fault ?? (deadline.isPassed ? { error: timeoutError() } : undefined));
  }
  /** @param {unknown} error */
  const fail = (error) => (isOver && error instanceof Skip ? undefined : end({ error }));
  interrupt = fail;
  runnable.ctx.test = runnable;
  try {
    /** @type {any} */
    let result;
    /** @param {unknown} [error] */
    const done = (error) => {
      if (error) return fail(error);
      const isOverspecified = typeof result?.then === 'function';
      end(
        isOverspecified
          ? { error: new Error('Resolution method is overspecified: it both calls done() and returns a promise.') }
          : undefined,
      );
    };
    result = apply(body, runnable.ctx, body.length > 0 ? [done] : []);
    if (body.length > 0) return;
    if (typeof result?.then !== 'function') return end(undefined);
    result.then(
      () => end(undefined),
      (/** @type {unknown} */ reason) => fail(reason || new Error('Promise rejected with no or falsy reason')),
    );
  } catch (error) {
    fail(error);
  }
}

module.exports = { runTests };
