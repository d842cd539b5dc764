'use strict';
// Follows the tests of one file through Vitest's runner class.

const plan = require('./plan.js');
const { Tree } = require('./tree.js');
const { replaceSafeTimers } = require('./vitest-timers.js');

/** Holds Vitest back for good. */
const never = new Promise(() => {});

function follow() {
  /** @type {Tree<any>} */
  const tree = new Tree({
    children: (task) => task.tasks,
    name: (task) => task.name,
    isConcurrent: (task) => task.concurrent === true,
    whyLeftOut(test) {
      for (let task = test; task; task = task.suite) {
        if (task.mode === 'skip' || task.mode === 'todo') return task.mode === 'todo' ? 'todo' : 'skipped';
      }
      return undefined;
    },
    prune(suite, kept, tearsDown) {
      suite.tasks = kept;
      if (!tearsDown) unfinished.add(suite);
    },
  });
  /** @type {Set<any>} The suites whose later tests are left out. */
  const unfinished = new Set();
  /** @type {Set<any>} */
  const running = new Set();
  const ended = new WeakSet();
  /** @type {InstanceType<typeof plan.Entry> | undefined} */
  let latest;

  /** @param {unknown} error One that belongs to no test. The latest is the likely cause. @param {string} [where] */
  const blame = (error, where) => (latest ? latest.fail(error, where) : plan.failFile(error, where));

  /** Vitest does not tell of a test that has skipped itself, or has failed before it ran. */
  function concludeEnded() {
    for (const test of running) {
      const [{ state, errors, note } = {}, entry] = [test.result, tree.entries.get(test)];
      if (state === 'skip') entry?.report('skipped', note);
      if (state === 'skip' || (state === 'fail' && !test.result.startTime)) running.delete(test);
      if (state === 'fail' && !running.has(test)) entry?.fail(errors?.[0]);
    }
  }
  /** The next hooks would tear down what later tests still need. @param {any} task It has ended. */
  function endsRun(task) {
    const parent = task.suite ?? task.file;
    const isLast = parent.tasks.every((/** @type {any} */ each) => each === task || ended.has(each));
    ended.add(task);
    if (task !== task.file && !(isLast && unfinished.has(parent))) return false;
    plan.finish({ isWhole: tree.isWhole, exits: true });
    return true;
  }

  /** @param {any} exports */
  const extend = (exports) =>
    class extends (exports.default ?? exports.TestRunner ?? exports.VitestTestRunner) {
      /** @param {string[]} paths */
      onBeforeCollect(paths) {
        replaceSafeTimers();
        return super.onBeforeCollect?.(paths);
      }

      /** @param {any} context */
      extendTaskContext(context) {
        tree.noteSite(context.task);
        return super.extendTaskContext?.(context) ?? context;
      }

      /** @param {any[]} files */
      async onBeforeRunFiles(files) {
        if (files[0].result?.errors?.length) return;
        // A real worker first waits for its pool to say where the snapshots are.
        await new Promise((resolve) => plan.platform.setTimer(() => resolve(0), 1, true, true));
        if (!(await tree.select(files[0]))) await never;
        return super.onBeforeRunFiles?.(files);
      }

      /** @param {any} test */
      async onBeforeRunTask(test) {
        concludeEnded();
        const entry = tree.entries.get(test);
        if (entry?.begin() === false) await never;
        if (entry) running.add(test);
        latest = entry ?? latest;
        return super.onBeforeRunTask?.(test);
      }

      /** @param {any} test */
      async onAfterRunTask(test) {
        await super.onAfterRunTask?.(test);
        running.delete(test);
        if (test.result.state === 'pass') tree.entries.get(test)?.report('passed');
        else tree.entries.get(test)?.fail(test.result.errors?.[0]);
        if (endsRun(test)) await never;
      }

      /** @param {any} suite */
      async onAfterRunSuite(suite) {
        concludeEnded();
        const [error] = suite.result.errors ?? [];
        const unstarted = error
          ? tree.entriesIn(suite).filter((entry) => !(/** @type {any} */ (entry.test).result?.startTime))
          : [];
        for (const entry of unstarted) entry.fail(error, 'a beforeAll hook');
        if (error && unstarted.length === 0)
          blame(error, suite === suite.file ? undefined : `the suite "${suite.name}"`);
        // For a file, what would follow only writes snapshots.
        if (endsRun(suite)) await never;
        return super.onAfterRunSuite?.(suite);
      }

      /** @param {any[]} files Their collection has failed, or there was no test in them. */
      onAfterRunFiles(files) {
        concludeEnded();
        files[0].result?.errors?.forEach((/** @type {unknown} */ error) => plan.failFile(error));
      }
    };

  return { extend, blame, hasBegun: () => latest !== undefined };
}

module.exports = { follow };
