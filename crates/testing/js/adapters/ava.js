'use strict';
// The project's AVA: its worker, for one file. The side process has taken the worker's options from AVA's command.

const { preload } = require('#node/modules/main.js');
const { Deadline } = require('#web/deadline.js');
const { connect, describeError } = require('../ava-worker.js');
const { importFile, preloadPaths } = require('../packages.js');
const plan = require('../plan.js');
const turns = require('../turns.js');

const process = /** @type {any} */ (require('#node/process.js'));

/** @type {Map<string, turns.Entry>} A file's titles are unique. */
const entries = new Map();
/** @type {Set<turns.Entry>} Those that AVA is going to run. */
const selected = new Set();
/** @type {Map<Promise<unknown>, unknown>} */
const unhandled = new Map();
/** @type {Deadline | undefined} */
let idleDeadline;
let longestTimeout = 0;
let isStopped = false;

async function start() {
  await preload();
  const { project, package: installed } = plan.settings;
  const startWorker = await connect(onMessage);
  follow((await importFile(`${installed.folder}/lib/runner.js`)).default);
  useDeadlines((await importFile(`${installed.folder}/lib/test.js`)).default);
  const [file] = await plan.noteStarted();
  process.argv = [process.execPath, `${installed.folder}/lib/worker/base.js`, ...(project.options.workerArgv ?? [])];
  // AVA reports these only at its end, which a run of one test may not reach.
  process.on('rejectionHandled', (/** @type {Promise<unknown>} */ promise) => unhandled.delete(promise));
  process.on('unhandledRejection', (/** @type {unknown} */ reason, /** @type {Promise<unknown>} */ promise) =>
    isStopped ? plan.failFile(reason) : unhandled.set(promise, reason),
  );
  const preloads = preloadPaths().map((path) => (project.takesPairs ? [path] : path));
  await startWorker({ ...project.options, file, require: [...project.options.require, ...preloads] });
  plan.noteLoaded();
}

/** @param {any} Runner */
function follow({ prototype }) {
  const { emit, start: startTests, runTest } = prototype;
  prototype.emit = function (/** @type {string} */ name, /** @type {any[]} */ ...given) {
    if (name === 'stateChange') onStateChange(given[0]);
    return emit.call(this, name, ...given);
  };
  prototype.saveSnapshotState = async () => ({});
  prototype.start = function () {
    // AVA selects its tests, and then waits for these.
    this.waitForReady = [.../** @type {any} */ (this).waitForReady, whenSelected()];
    return startTests.call(this);
  };
  prototype.runTest = async function (/** @type {any} */ task, /** @type {unknown} */ context) {
    const entry = /** @type {turns.Entry} */ (entries.get(task.title));
    if (!task.metadata.serial && !this.serial) entry.noteConcurrent();
    const turn = turns.take(entry);
    if (turn === 'skip') return true;
    if (turn === 'stop') return stop();
    const hasPassed = await runTest.call(this, task, context);
    if (!hasPassed) turns.fail(entry, 'a hook of the test has failed');
    turns.end(entry);
    return hasPassed;
  };
}

async function whenSelected() {
  await plan.offerSnapshot();
  for (const entry of entries.values()) if (!selected.has(entry)) turns.leaveOut(entry, 'excluded');
  if (plan.mode() !== 'nothing') return renewIdleDeadline();
  plan.finish({ isWhole: false, exits: true });
  await stop();
}

function stop() {
  isStopped = true;
  idleDeadline?.cancel();
  unhandled.forEach((reason) => plan.failFile(reason));
  return new Promise(() => {});
}

/** @param {any} event */
function onStateChange({ type, title, err, skip, todo, period }) {
  const entry = entries.get(title);
  if (type === 'declared-test') {
    entries.set(title, turns.declare([title], {}));
  } else if (type === 'selected-test' && entry) {
    if (!skip && !todo) return void selected.add(entry);
    turns.leaveOut(entry, todo ? 'todo' : 'skipped');
    entries.delete(title);
  } else if (type === 'test-failed' && entry) {
    turns.fail(entry, describeError(err));
  } else if (type === 'hook-failed') {
    failHook(title, describeError(err));
  } else if (type === 'test-timeout-configured') {
    longestTimeout = Math.max(longestTimeout, period);
  }
  if (idleDeadline) renewIdleDeadline();
}

/** @param {string} hook Its title, which for a hook around one test ends in that test's. @param {string} error */
function failHook(hook, error) {
  const owner = [...entries].find(([title, entry]) => turns.running.has(entry) && hook.endsWith(` for ${title}`));
  const blamed = owner ? [owner[1]] : [...selected].filter((entry) => turns.open.has(entry));
  for (const entry of blamed) turns.fail(entry, error, `"${hook}"`);
  if (blamed.length === 0) plan.failFile(error, `"${hook}"`);
}

/** @param {any} message From the worker. Those about tests have been heard already. */
function onMessage({ type, err, stack }) {
  if (['uncaught-exception', 'unhandled-rejection', 'internal-error', 'line-number-selection-error'].includes(type)) {
    plan.failFile(describeError(err));
  } else if (type === 'process-exit') {
    plan.failFile(stack);
  } else if (type === 'missing-ava-import') {
    plan.failFile('the file does not import AVA, which counts that as a failure');
  } else if (type === 'shared-worker-connect') {
    plan.abort("AVA's shared workers are not supported by everytick: replace this plug-in with a stand-in.");
  } else if (type === 'worker-finished' && plan.mode() !== 'everything') {
    idleDeadline?.cancel();
  }
}

/** AVA's own timeout counts from the latest news of any test. */
function renewIdleDeadline() {
  const limit = Math.max(plan.settings.timeout ?? plan.settings.project.timeout, longestTimeout + 1);
  const expire = () => {
    const problem = `AVA has timed out, since no test has ended for ${limit} ms`;
    for (const entry of turns.running) turns.fail(entry, problem);
    if (turns.running.size === 0)
      plan.failFile(`${problem}: a hook never ends, or something keeps the file from exiting`);
    process.reallyExit(1);
  };
  idleDeadline?.cancel();
  idleDeadline = new Deadline(plan.platform.setTimer, limit, expire, false);
}

/** Turns `t.timeout` into a deadline, which each assertion starts anew. @param {any} Test */
function useDeadlines({ prototype }) {
  /** @type {WeakMap<object, { limit: number, expire: () => void, deadline: Deadline }>} */
  const timeouts = new WeakMap();
  prototype.timeout = function (/** @type {number} */ limit, message = 'Test timeout exceeded') {
    if (this.finishing) return;
    const expire = () => {
      this.saveFirstError(new Error(message));
      this.finishDueToTimeout?.();
    };
    this.clearTimeout();
    timeouts.set(this, { limit, expire, deadline: plan.startDeadline(limit, expire) });
    this.notifyTimeoutUpdate?.(limit);
  };
  prototype.refreshTimeout = function () {
    const timeout = timeouts.get(this);
    timeout?.deadline.cancel();
    if (timeout) timeout.deadline = plan.startDeadline(timeout.limit, timeout.expire);
  };
  prototype.clearTimeout = function () {
    timeouts.get(this)?.deadline.cancel();
    timeouts.delete(this);
  };
}

module.exports = { start };
