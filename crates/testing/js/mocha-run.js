'use strict';
// Follows one run of the project's Mocha, in Node or in a page.

const { addedDelay } = require('#web/runtime.native');
const plan = require('./plan.js');
const { Tree } = require('./tree.js');

/** @typedef {InstanceType<typeof plan.Entry>} Entry */

/** Turns Mocha's timeouts into deadlines. @param {any} Runnable */
function useDeadlines({ prototype }) {
  const { run } = prototype;
  /** @type {WeakMap<object, { delayAtStart: number, duration?: number }>} */
  const timings = new WeakMap();
  prototype.run = function (/** @type {unknown} */ done) {
    timings.set(this, { delayAtStart: addedDelay() });
    return run.call(this, done);
  };
  prototype.clearTimeout = function () {
    this.timer?.cancel();
  };
  /** @this {any} */
  prototype.resetTimeout = function () {
    const limit = this.enableTimeouts?.() === false ? 0 : this.timeout();
    this.clearTimeout();
    this.timer = plan.startDeadline(limit, () => {
      if (this.enableTimeouts?.() === false) return;
      this.callback(this._timeoutError?.(limit) ?? new Error(`Timeout of ${limit}ms exceeded.`));
      this.timedOut = true;
    });
  };
  // Mocha also compares this with the timeout, once the test has ended.
  Object.defineProperty(prototype, 'duration', {
    get() {
      return timings.get(this)?.duration;
    },
    set(duration) {
      const timing = timings.get(this);
      if (timing) timing.duration = Math.max(duration - Math.max(addedDelay() - timing.delayAtStart, 0), 0);
    },
  });
}

/**
 * To be called before any test is declared.
 * @param {any} Mocha
 * @param {string[]} files
 * @returns {(mocha: any, exits: boolean) => void} Runs the tests of an instance.
 */
function prepare(Mocha, files) {
  /** @type {any} */
  let runner;
  const indexOfFile = new Map(files.map((file, index) => [file, index]));
  /** @type {Tree<any>} */
  const tree = new Tree({
    children: (node) => node.tests && [...node.tests, ...node.suites],
    name: (node) => node.title,
    file: (test) => indexOfFile.get(test.file) ?? 0,
    whyLeftOut(test) {
      if (runner._grep.test(test.fullTitle()) === Boolean(runner._invert)) return 'excluded';
      return test.isPending() && !runner.forbidPending ? 'skipped' : undefined;
    },
    prune(suite, kept, tearsDown) {
      [suite.tests, suite.suites] = [kept.filter((node) => !node.tests), kept.filter((node) => node.tests)];
      if (!tearsDown) suite._afterAll = [];
    },
  });
  useDeadlines(Mocha.Runnable);
  const { addTest } = Mocha.Suite.prototype;
  Mocha.Suite.prototype.addTest = function (/** @type {unknown} */ test) {
    tree.noteSite(test);
    return addTest.call(this, test);
  };

  for (const name of ['beforeAll', 'afterAll', 'beforeEach', 'afterEach']) {
    const addHook = Mocha.Suite.prototype[name];
    Mocha.Suite.prototype[name] = function (/** @type {unknown[]} */ ...given) {
      if (this.root) plan.noteRootHook();
      return addHook.apply(this, given);
    };
  }

  return (mocha, exits) => {
    mocha.bail(false).reporter(function Reporter(/** @type {any} */ given) {
      follow((runner = given), tree);
      // Global teardown comes too soon in a run that leaves out later tests.
      runner.prependListener('end', () => (mocha.options.enableGlobalTeardown &&= tree.isWhole));
    });
    mocha.run((/** @type {number} */ failures) => {
      if (failures > runner.failures) plan.failFile('a global fixture of Mocha has failed');
      plan.finish({ isWhole: tree.isWhole, exits });
    });
  };
}

/** @param {any} runner @param {Tree<any>} tree */
function follow(runner, tree) {
  /** @type {Entry | undefined} The latest test to begin. */
  let latest;
  /** @type {'passed' | 'skipped' | undefined} Its result counts once its `afterEach` hooks have run. */
  let result;
  let isStopped = false;
  const { hookDown, run, runSuite } = runner;
  runner.run = (/** @type {unknown[]} */ ...given) => {
    // Mocha applies `only` a turn later.
    if (runner.suite.hasOnly?.() === false) tree.declare(runner.suite);
    return run.apply(runner, given);
  };
  const conclude = () => {
    if (result) latest?.report(result);
    result = undefined;
  };
  runner.runSuite = (/** @type {any} */ root, /** @type {Function} */ done) => {
    runner.runSuite = runSuite;
    tree.select(root).then((goesOn) => goesOn && runner.runSuite(root, done));
  };
  runner.hookDown = (/** @type {unknown[]} */ ...given) => isStopped || hookDown.apply(runner, given);
  runner.on('suite', conclude).on('suite end', conclude);
  runner.on('test', (/** @type {any} */ test) => {
    conclude();
    // A test that is tried again is a copy.
    const entry = tree.entries.get(test);
    isStopped = entry?.begin() === false;
    if (!isStopped) latest = entry ?? latest;
  });
  runner.on('pass', () => (result = 'passed'));
  runner.on('pending', (/** @type {any} */ test) => {
    const entry = tree.entries.get(test);
    if (entry === latest || test.currentRetry() > 0) result = 'skipped';
    else entry?.report('skipped');
  });
  runner.on('fail', (/** @type {any} */ runnable, /** @type {unknown} */ error) => {
    const where = runnable.type === 'hook' ? `the ${runnable.originalTitle ?? runnable.title}` : undefined;
    const isBeforeAll = runnable.parent?._beforeAll?.includes(runnable);
    const blamed = isBeforeAll ? tree.entriesIn(runnable.parent) : [tree.entries.get(runnable) ?? latest];
    for (const entry of blamed) {
      if (entry) entry.fail(error, where);
      else plan.failFile(error, where);
    }
  });
}

module.exports = { prepare };
