'use strict';
// Follows the events of jest-circus, which runs the tests of one file in Jest's sandbox.

const { Deadline } = require('#web/deadline.js');
const plan = require('./plan.js');
const { Tree } = require('./tree.js');

const RETRY_TIMES = Symbol.for('RETRY_TIMES');

/** Holds Jest back for good. */
const never = new Promise(() => {});

/**
 * @param {Function} circus The `testRunner` of Jest's config.
 * @returns {(globalConfig: any, config: any, environment: any, runtime: any, path: string) => Promise<unknown>}
 */
const follow = (circus) => (globalConfig, config, environment, runtime, path) => {
  const [theirs, ours] = [environment.handleTestEvent?.bind(environment), createHandler(environment.global)];
  /** @param {any} event @param {any} state */
  environment.handleTestEvent = (event, state) => {
    const handled = theirs?.(event, state);
    return typeof handled?.then === 'function' ? handled.then(() => ours(event, state)) : ours(event, state);
  };
  return withDeadlines(environment.global, () => circus(globalConfig, config, environment, runtime, path));
};

/**
 * jest-circus keeps the timers that it finds as it loads. Its timeouts are those that reject a promise.
 * @template T
 * @param {any} global
 * @param {() => T} load
 */
function withDeadlines(global, load) {
  const { setTimeout, clearTimeout } = global;
  /** @param {() => void} callback @param {number} delay */
  global.setTimeout = (callback, delay) =>
    String(callback).includes('reject(') ? plan.startDeadline(delay, callback) : setTimeout(callback, delay);
  /** @param {unknown} timer */
  global.clearTimeout = (timer) => (timer instanceof Deadline ? timer.cancel() : clearTimeout(timer));
  try {
    return load();
  } finally {
    Object.assign(global, { setTimeout, clearTimeout });
  }
}

/** @param {any} test @returns {string} */
const fullNameOf = (test) => (test.parent?.parent ? `${fullNameOf(test.parent)} ${test.name}` : test.name);

/** An error of jest-circus may come with another, which was made where its test or hook was declared. @param {any} given */
function errorOf(given) {
  const [error, declaration] = Array.isArray(given) ? given : [given];
  if (error?.stack || !declaration) return error;
  return `${error ?? declaration.message}\n${String(declaration.stack).replace(/^[^]*?\n(?=\s+at )/, '')}`;
}

/** @param {any} global @returns {(event: any, state: any) => Promise<unknown> | undefined} */
function createHandler(global) {
  /** @type {any} */
  let state;
  /** @param {any} node @returns {boolean} */
  const isInSkipped = (node) => node.mode === 'skip' || (node.type === 'test' && node.parent.mode === 'skip');
  /** @type {Tree<any>} */
  const tree = new Tree({
    children: (node) => node.children,
    name: (node) => node.name,
    isConcurrent: (node) => node.concurrent === true,
    whyLeftOut(test) {
      if (state.testNamePattern?.test(fullNameOf(test)) === false) return 'excluded';
      if (isInSkipped(test) || (state.hasFocusedTests && test.mode === undefined)) return 'skipped';
      return test.mode === 'todo' ? 'todo' : undefined;
    },
    prune(block, kept, tearsDown) {
      [block.children, block.tests] = [kept, kept.filter((node) => node.type === 'test')];
      if (!tearsDown) block.hooks = block.hooks.filter((/** @type {any} */ hook) => hook.type !== 'afterAll');
    },
  });
  /** @type {Set<any>} The tests that have failed, and may be tried again. */
  const unsettled = new Set();
  /** @type {InstanceType<typeof plan.Entry> | undefined} */
  let latest;
  let isFinished = false;

  /** @param {any} test */
  function conclude(test) {
    const entry = tree.entries.get(test);
    unsettled.delete(test);
    if (test.errors.length > 0) entry?.fail(errorOf(test.errors[0]));
    else entry?.report('passed');
  }
  /** These belong to no test, and fail the file. The latest test is the likely cause. */
  function blameUnhandled() {
    const rejections = isFinished ? [...(state.unhandledRejectionErrorByPromise?.values() ?? [])] : [];
    for (const error of [...state.unhandledErrors.splice(0), ...rejections].map(errorOf)) {
      if (latest) latest.fail(error);
      else plan.failFile(error);
    }
  }

  return (event, given) => {
    state = given;
    const { name, test } = event;
    if (name === 'add_test') tree.noteSite(state.currentDescribeBlock.children.at(-1));
    if (name === 'run_start') return tree.select(state.rootDescribeBlock).then((goesOn) => goesOn || never);
    if (name === 'test_start' && tree.entries.has(test)) {
      blameUnhandled();
      if (!tree.entries.get(test)?.begin()) return never;
      latest = tree.entries.get(test);
    }
    // An environment may skip a test as it starts.
    if (name === 'test_skip') tree.entries.get(test)?.report('skipped');
    if (name === 'test_done') {
      const mayRetry = Number(global[RETRY_TIMES]) >= test.invocations || state.describeRetryOptions?.size > 0;
      if (test.errors.length > 0 && mayRetry) unsettled.add(test);
      else conclude(test);
      blameUnhandled();
    }
    if (name === 'error' && isFinished) blameUnhandled();
    if (name !== 'run_finish') return undefined;
    isFinished = true;
    unsettled.forEach(conclude);
    blameUnhandled();
    if (state.rootDescribeBlock.children.length === 0) plan.failFile('Your test suite must contain at least one test.');
    // What would follow only writes snapshots and takes the environment down.
    plan.finish({ isWhole: tree.isWhole, exits: true });
    return never;
  };
}

module.exports = { follow };
