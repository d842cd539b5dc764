'use strict';
// The project's tap, in which each file is a program. Versions up to 16 are built on libtap, and later ones on plug-ins.

const { preload } = require('#node/modules/main.js');
const { addedDelay } = require('#web/runtime.native');
const { inspect } = require('#web/inspect.js');
const { importFile, requireOf, runScript } = require('../packages.js');
const plan = require('../plan.js');
const { withDeadlines, withProperties } = require('../stand-ins.js');
const { serveDomains } = require('../tap-domains.js');
const turns = require('../turns.js');

/** @typedef {{ ok: boolean, message: string, extra: any }} Result */

async function start() {
  serveDomains();
  await preload();
  const { project, timeout } = plan.settings;
  const { t: tap } = project.esModule ? await importFile(project.esModule) : requireOf()(project.main);
  useDeadlines(tap);
  follow(tap);
  followAssertions(tap);
  const [file] = await plan.noteStarted();
  // tap's limit is for a whole file. With `true`, libtap does not print it.
  tap.setTimeout(timeout ?? project.timeout ?? tap.options.timeout ?? 0, true);
  return runScript(file, project.arguments);
}

/** @param {any} tap The test that stands for the whole file. */
function useDeadlines(tap) {
  /** @type {any[]} */
  const chain = [];
  for (let each = tap; each; each = Object.getPrototypeOf(each)) chain.push(each);
  /** @param {string} method */
  const owners = (method) => chain.filter((each) => Object.getOwnPropertyDescriptor(each, method)?.value);
  const base = owners('setTimeout').at(-1);
  const { setTimeout } = base;
  base.setTimeout = function (/** @type {number} */ limit) {
    withDeadlines(false, () => setTimeout.call(this, limit));
    if (!(this.options.timeout > 0 && limit > 0)) return;
    // tap also compares this with how long the test has taken.
    let [given, delayAtStart] = [this.options.timeout, addedDelay()];
    const get = () => given + Math.max(addedDelay() - delayAtStart, 0);
    Object.defineProperty(this.options, 'timeout', {
      get,
      set(value) {
        given = value;
      },
    });
  };
  // As a file times out, tap lists the open handles for its own report, which nobody reads.
  const noHandles = { _getActiveHandles: () => [], _getActiveRequests: () => [] };
  const { timeout } = owners('timeout')[0];
  owners('timeout')[0].timeout = function (/** @type {unknown} */ options) {
    return withProperties(require('#node/process.js'), noHandles, () => timeout.call(this, options));
  };
}

/** @param {any} tap */
function follow(tap) {
  /** @type {Map<object, turns.Entry>} By the options of each test, since a test of a later tap has two faces. */
  const entries = new Map();
  /** @type {Map<unknown, turns.Entry>} */
  const byName = new Map();
  const started = new WeakSet();
  const { sub, threw, runBeforeEach } = tap;

  tap.sub = (/** @type {Function} */ Class, /** @type {any} */ options = {}, /** @type {Function} */ caller) => {
    const entry = turns.declare([options.name || '(unnamed test)'], options);
    const isOwnSkip = options.skip || options.todo;
    entries.set(options, entry);
    byName.set(options.name, entry);
    if (!isOwnSkip && turns.isTooEarly(entry)) {
      const skipped = sub(Class, Object.assign(options, { skip: true }), caller);
      turns.skip(entry);
      return skipped;
    }
    const promise = sub(Class, options, caller);
    if (isOwnSkip) turns.leaveOut(entry, options.todo ? 'todo' : 'skipped', options.todo || options.skip);
    else if (!started.has(options)) turns.leaveOut(entry, 'excluded');
    return promise;
  };

  /** @param {any} test @param {() => void} proceed */
  const takeTurn = (test, proceed) => {
    const entry = entries.get(test.options);
    const turn = entry ? turns.take(entry) : 'run';
    if (entry && test.buffered && tap.jobs > 1) entry.noteConcurrent();
    if (turn === 'skip') test.cb = () => test.end();
    if (turn !== 'stop') proceed();
  };
  // In libtap, a parent runs the hooks before each test.
  if (runBeforeEach)
    tap.runBeforeEach = (/** @type {any} */ test, /** @type {Function} */ next) =>
      takeTurn(test, () => runBeforeEach(test, next));
  tap.on('subtestAdd', (/** @type {any} */ test) => {
    const { runMain } = test;
    started.add(test.options);
    watchResults(test, /** @type {turns.Entry} */ (entries.get(test.options)), []);
    if (!runBeforeEach) test.runMain = (/** @type {Function} */ done) => takeTurn(test, () => runMain.call(test, done));
  });
  // tap starts the next test as it prints a result, and only then says that this one has ended.
  onResult(tap, ({ ok, extra }) => {
    const entry = entries.get(extra);
    if (!entry || !turns.running.has(entry)) return;
    if (!ok) turns.fail(entry, extra.failures?.[0]?.tapError || 'tap has reported a failure');
    turns.end(entry, extra.skip ? 'skipped' : 'passed');
  });

  // A test that is over hands its errors on to the file.
  tap.threw = (/** @type {any} */ error, /** @type {any[]} */ ...more) => {
    const entry = byName.get(error?.test);
    const result = threw(error, ...more);
    if (entry) turns.fail(entry, error, 'code that ran after its test had ended');
    else if (!tap.passing()) plan.failFile(error?.stack ? error : (error?.message ?? error));
    return result;
  };
}

/** An assertion outside all tests stands beside them in tap's report, so it counts as one. @param {any} tap */
function followAssertions(tap) {
  /** @type {WeakMap<object, ReturnType<typeof plan.here>>} */
  const sites = new WeakMap();
  tap.queue.push = function (/** @type {any} */ item) {
    if (item?.res) sites.set(item.res, plan.here());
    return Array.prototype.push.call(this, item);
  };
  onResult(tap, (result) => {
    const { message, extra } = result;
    // These are the results of tests, and errors that were thrown.
    if (extra.childId || extra.tapCaught || extra.test) return;
    const entry = turns.declare([message], result, sites.get(result));
    if (extra.skip || extra.todo)
      return turns.leaveOut(entry, extra.todo ? 'todo' : 'skipped', extra.todo || extra.skip);
    entry.noteConcurrent();
    if (turns.take(entry, false) !== 'run') return;
    if (!result.ok) turns.fail(entry, describe(result));
    turns.end(entry);
  });
}

/** @param {any} test @param {turns.Entry} entry @param {string[]} subtests Those that lead to it. */
function watchResults(test, entry, subtests) {
  test.on('subtestAdd', (/** @type {any} */ subtest) => watchResults(subtest, entry, [...subtests, subtest.name]));
  onResult(test, (result) => {
    if (!result.ok && !result.extra.todo && !result.extra.skip)
      turns.fail(entry, describe(result), turns.within(subtests));
  });
}

/** @param {any} test @param {(result: Result) => void} listener */
function onResult(test, listener) {
  // The first is for a result that has waited in the queue.
  test.on('res', listener);
  test.on('result', listener);
}

/** @param {Result} result */
function describe({ message, extra }) {
  const keys = extra.diff ? [] : ['wanted', 'pattern', 'doNotWant', 'found'].filter((key) => key in extra);
  const values = keys.map((key) => `${key}: ${inspect(extra[key])}`);
  const frames = String(extra.stack ?? '').match(/\S.*/g) ?? [];
  return [message, values, extra.diff?.trimEnd() ?? [], frames.map((frame) => `    at ${frame}`)].flat().join('\n');
}

module.exports = { start };
