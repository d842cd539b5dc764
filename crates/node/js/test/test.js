'use strict';
// One test or suite of node:test, and the order in which it runs its hooks, its body and its children.
//
// As in Node, all of that happens in microtasks: the loop gets no turn between two tests that do not wait.

const { apply, promiseResolve, promiseThen, withResolvers } = require('#web/intrinsics.js');
const { peekNow } = require('#web/runtime.native');
const { Deadline } = require('#web/deadline.js');
const { validateFunction } = require('../internal/validate.js');
const { SuiteContext, TestContext } = require('./context.js');
const { harness } = require('./harness.js');
const {
  parseDeclaration,
  parseDirective,
  parseExpectFailure,
  placeOfCaller,
  validateWaiting,
} = require('./options.js');
const plan = require('./plan.js');
const { Queue } = require('./queue.js');
const { setTimer } = require('./timers.js');

/** @import { Options } from './options.js' */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */
/** @typedef {{ body: Function, timeout: number, signal: Options['signal'] }} Hook */
/** @typedef {{ error: unknown, where?: string, type?: string, isCancelled?: boolean, isInherited?: boolean }} Fault */

const CANCELLED = 'test did not finish before its parent and was cancelled';
const STUCK = 'Promise resolution is still pending but the event loop has already resolved';
// Microtasks that Node's runner spends, which code that a test does not await can run in.
const START_UP = 7;
const AFTER_A_BODY = 2;
const AFTER_A_HOOK = 5;
const BETWEEN_TESTS = 6;

/** @param {number} count */
async function microtasks(count) {
  while (--count > 0) await count;
}

const runsWholeFile = () => plan.mode() === 'everything';

/** @type {Record<HookKind, Hook[]>} */
const NO_HOOKS = { before: [], after: [], beforeEach: [], afterEach: [] };

// Each run copies every test of its file. So a test makes its larger parts only once it needs them.
class Test {
  /** @type {Test[]} */
  children = [];
  hooks = NO_HOOKS;
  /** @type {Fault | undefined} */
  fault;
  /** @type {string[]} */
  diagnostics = [];
  /** @type {(() => void)[]} Run at its very end. */
  cleanUps = [];
  /** @type {(() => Promise<void> | void) | undefined} Checks the number of assertions. */
  checkPlan;
  /** @type {number | undefined} */
  duration;
  isRunning = false;
  isOver = false;
  /** Left out by `only` or by the test plan, and so not reported. */
  isOmitted = false;
  runsOnly = false;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #ended;
  /** @type {Queue<Test> | undefined} */
  #queue;
  /** @type {SuiteContext | undefined} */
  #context;
  /** @type {Test | undefined} The first child to end with a fault that counts. */
  #failedChild;
  #childrenBuilding = 0;
  /** @type {Promise<void> | undefined} Of a suite whose body has not returned yet. */
  #building;
  /** @type {Promise<void> | undefined} */
  #beforeHooks;
  /** @type {(() => void) | undefined} Gives up what it is waiting for. */
  #wake;
  #start = 0;
  /** Of the root: how many of its children no longer keep their callers waiting. */
  #released = 0;
  /** Whether a child says `only`, or is a suite with such a child. */
  #hasOnly = false;

  /**
   * @param {Test | undefined} parent
   * @param {import('./options.js').Declaration} declaration
   * @param {boolean} isSuite
   */
  constructor(parent, { name, options, body }, isSuite) {
    this.parent = parent;
    this.name = name;
    this.options = options;
    this.body = body;
    this.isSuite = isSuite;
    /** @type {string[]} */
    this.path = parent ? [...parent.path, name] : [];
    this.place = plan.isPlanned ? undefined : (options.place ?? placeOfCaller());
    this.skip = parseDirective(options.skip);
    /** @type {string | boolean | undefined} */
    this.todo = parseDirective(options.todo) || parent?.todo;
    /** @type {import('./options.js').ExpectedFailure | undefined} */
    this.expectedFailure = parseExpectFailure(options.expectFailure) ?? parent?.expectedFailure;
    /** @type {number} */
    this.timeout = options.timeout ?? (parent ? parent.timeout : (plan.settings.timeout ?? Infinity));
    /** @type {number} */
    this.concurrency = options.concurrency ?? parent?.concurrency ?? 1;
    /** @type {number} */
    this.index = parent?.children.length ?? 0;
    /** @type {Test | undefined} The test that it is, or is a part of. */
    this.unit = parent?.unit ?? (isSuite ? undefined : this);
    /** @type {InstanceType<typeof plan.Entry> | undefined} A unit has one, and so has a suite with nothing in it, which can still fail. */
    this.entry = this.unit === this ? new plan.Entry(this.path, this) : undefined;
  }

  get context() {
    return (this.#context ??= this.isSuite && this.parent ? new SuiteContext(this) : new TestContext(this));
  }

  get queue() {
    return (this.#queue ??= new Queue(
      this.children,
      this.concurrency,
      (child) => child.#takeTurn(),
      (next) => this.#skipToChosen(next),
    ));
  }

  /** @param {Promise<void>} [loading] */
  static createRoot(loading) {
    const root = new Test(undefined, { name: '<root>', options: {}, body: undefined }, true);
    root.isRunning = true;
    root.queue.onEmpty = () => void root.#endRound();
    promiseThen(loading ?? microtasks(START_UP), () => root.queue.open());
    return root;
  }

  /** @param {any[]} given @param {boolean} isSuite @param {object} [fixed] */
  declare(given, isSuite, fixed) {
    // A test that has ended cannot report another.
    const parent = this.isOver ? /** @type {Test} */ (harness.root) : this;
    const child = new Test(parent, parseDeclaration(given, fixed), isSuite);
    parent.children.push(child);
    harness.reporter?.emit('enqueue', child);
    if (this.isOver) child.fault = { error: 'test could not be started because its parent finished' };
    for (let test = child; child.options.only && test.parent?.isSuite; test = test.parent) test.parent.#hasOnly = true;
    if (isSuite) child.#build();
    const ended = parent.isSuite && parent.parent ? promiseResolve() : (child.#ended ??= withResolvers()).promise;
    parent.#queue?.fill();
    return ended;
  }

  /** @param {HookKind} kind @param {Function} body @param {Options} [options] */
  addHook(kind, body, options) {
    validateFunction(body, 'fn');
    validateWaiting(options ?? {});
    const hook = { body, timeout: options?.timeout ?? Infinity, signal: options?.signal };
    if (this.hooks === NO_HOOKS) this.hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
    if (kind !== 'before' || !this.isRunning) return void this.hooks[kind].push(hook);
    const run = () => this.#runHooks([hook], 'before', false);
    this.#beforeHooks = this.#beforeHooks ? promiseThen(this.#beforeHooks, run) : run();
  }

  /** @param {unknown} error @param {string} [type] Node's `failureType`. */
  stop(error, type) {
    this.fault ??= { error, type, isCancelled: type !== undefined && type !== 'uncaughtException' };
    this.#wake?.();
  }

  /** Nothing is left in the loop. Cancels the innermost test that still waits, and says whether there was one. */
  cancelStuck() {
    if (this.queue.unfinished.some((child) => child.isRunning && child.cancelStuck())) return true;
    // Node does not wait for the hooks of the root.
    if (!this.#wake || !this.parent) return false;
    this.stop(STUCK, 'cancelledByParent');
    return true;
  }

  /** Of the root: starts its `after` hooks if no test has done so, and says whether it did. */
  runHooksOfEmptyFile() {
    const isDue = this.children.length === 0 && this.hooks.after.length > 0 && runsWholeFile();
    if (isDue) this.#endRound();
    return isDue;
  }

  #build() {
    const parent = /** @type {Test} */ (this.parent);
    parent.#childrenBuilding++;
    const finish = () => {
      parent.#childrenBuilding--;
      if (!this.unit && this.children.length === 0) this.entry = new plan.Entry(this.path, this);
    };
    /** @param {unknown} error */
    const fail = (error) => {
      this.stop(error);
      finish();
    };
    try {
      const result = this.options.skip ? undefined : this.#call(this.body, [this.context]);
      if (result instanceof Promise) this.#building = promiseThen(result, finish, fail);
      else finish();
    } catch (error) {
      fail(error);
    }
  }

  /** @param {Function | undefined} body @param {unknown[]} args */
  #call(body, args) {
    return harness.storage.run(this, () => body && apply(body, this.context, args));
  }

  /** @returns {Test[]} */
  #units() {
    return this.entry ? [this] : this.children.flatMap((child) => child.#units());
  }

  #isWanted() {
    const mode = plan.mode();
    return mode === 'alone' ? this.#pathToChosen().includes(this) : mode !== 'nothing';
  }

  /** From the test that is to run alone up to the root. */
  #pathToChosen() {
    const chosen = /** @type {Test | undefined} */ (plan.chosen()?.test);
    return chosen ? [chosen, ...chosen.#ancestors()] : [];
  }

  /**
   * A run of one test must not cost more for each other test of its file.
   * @param {number} next
   * @returns {number} The child to go on with: the one that leads to the chosen test, or else the last.
   */
  #skipToChosen(next) {
    if (
      this.unit ||
      plan.mode() !== 'alone' ||
      plan.settings.honoursOnly ||
      this.concurrency > 1 ||
      this.#childrenBuilding > 0
    )
      return next;
    const wanted = this.#pathToChosen().find((test) => test.parent === this && test.index >= next);
    return wanted?.index ?? this.children.length - 1;
  }

  /** Whether it is to run. Tests that run at the same time can race, so they stay together. */
  #isAdmitted() {
    const parent = /** @type {Test} */ (this.parent);
    if (parent.unit) return true;
    const saysOnly = this.options.only || this.#hasOnly;
    const lacksOnly = plan.settings.honoursOnly && !saysOnly && (parent.#hasOnly || this.options.only === false);
    const isFiltered = (/** @type {Test} */ test) => plan.isFiltered(test.path);
    if (lacksOnly || (this.isSuite ? !plan.isPlanned && this.#units().every(isFiltered) : isFiltered(this))) {
      for (const unit of this.#units()) unit.entry?.report('excluded');
      return false;
    }
    return this.#isWanted() || (parent.concurrency > 1 && parent.#isWanted());
  }

  #takeTurn() {
    if (this.#building) {
      promiseThen(this.#building, () => this.#takeTurn());
      this.#building = undefined;
    } else if (this.isOver) {
      this.parent?.queue.release(this);
    } else if (this.#isAdmitted()) {
      this.#run();
    } else {
      this.isOmitted = true;
      this.#end();
    }
  }

  async #run() {
    const parent = /** @type {Test} */ (this.parent);
    const lacksOnly = plan.settings.honoursOnly && parent.runsOnly && !this.options.only;
    if (lacksOnly) this.skip = "'only' option not set";
    // As in Node, `skip: ''` and the like mark a test as skipped, and still run its body.
    const runsBody = !lacksOnly && !this.options.skip;
    if (this.entry?.begin(runsBody) === false) return;
    if (this.entry) harness.latest = this;
    harness.reporter?.emit('dequeue', this);
    this.isRunning = true;
    this.#start = peekNow();
    if (parent.#beforeHooks) await parent.#beforeHooks;
    if (parent.fault?.where) this.fault ??= parent.fault;
    if (!runsBody) promiseThen(microtasks(BETWEEN_TESTS), () => this.#end());
    else if (this.isSuite) this.#runSuite();
    else this.#runTest();
  }

  async #runTest() {
    const line = this.skip ? [] : this.#ancestors();
    const [before, after] = [
      line.toReversed().flatMap(({ hooks }) => hooks.beforeEach),
      line.flatMap(({ hooks }) => hooks.afterEach),
    ];
    if (before.length > 0 && !this.fault) await this.#runHooks(before, 'beforeEach', false);
    if (this.options.plan) /** @type {TestContext} */ (this.context).plan(this.options.plan);
    this.queue.open();
    // Node waits only until the first moment at which no subtest is left, and cancels any that come after that.
    const stages = [() => this.#callWithDone(this.body), () => this.queue.firstEmpty];
    for (const [index, stage] of stages.entries()) {
      if (this.fault || (index > 0 && this.children.length === 0)) break;
      await this.#attempt(stage, this.timeout);
      if (!this.fault) await microtasks(AFTER_A_BODY);
    }
    const hasReturned = !this.fault;
    const planned = hasReturned ? this.#checkPlan() : undefined;
    if (planned) await this.#attempt(() => planned, this.timeout);
    const hasFailedAsExpected = this.#checkExpectedFailure();
    this.#cancelChildren();
    if (after.length > 0) await this.#runHooks(after, 'afterEach', true);
    if (hasReturned) await microtasks(after.length > 0 ? 3 : 1);
    if (this.hooks.after.length > 0) await this.#runHooks(this.hooks.after, 'after', true);
    await microtasks(1);
    if (hasFailedAsExpected) this.fault = undefined;
    this.#end();
  }

  /** True if it has failed in the way that it was to. If it was to fail and has not, that is its fault. */
  #checkExpectedFailure() {
    const { expectedFailure, fault } = this;
    if (!expectedFailure || fault?.isCancelled) return false;
    if (!fault && !this.skip) this.fault = { error: 'test was expected to fail but passed', type: 'expectedFailure' };
    if (!fault || expectedFailure.match === undefined) return fault !== undefined;
    const raise = () => {
      throw fault.error;
    };
    try {
      /** @type {any} */ (require('../assert.js')).throws(raise, expectedFailure.match);
      return true;
    } catch (cause) {
      this.fault = {
        error: new Error('The test failed, but the error did not match the expected validation', { cause }),
      };
      return false;
    }
  }

  #checkPlan() {
    try {
      return this.checkPlan?.();
    } catch (error) {
      this.fault = { error };
    }
  }

  async #runSuite() {
    await microtasks(1);
    if (!this.fault) await this.#runHooks(this.hooks.before, 'before', false);
    if (!this.fault && !this.skip && this.children.length > 0)
      await this.#attempt(() => this.queue.open(), this.options.timeout ?? Infinity);
    await microtasks(BETWEEN_TESTS);
    this.#cancelChildren();
    await this.#runAfterHooks();
    if (this.#checkExpectedFailure()) this.fault = undefined;
    this.#end();
  }

  /** The root has run all the tests that it knows of. */
  async #endRound() {
    harness.stopKeepingAlive();
    // Tests that were skipped over never end by themselves.
    while (this.#released < this.children.length) this.children[this.#released++].#ended?.resolve();
    // Under a plan, the test that is to run may not have been declared yet.
    const hasRun = harness.latest || runsWholeFile();
    if (this.hooks.after.length > 0 && hasRun) {
      const earlier = this.fault;
      await this.#runAfterHooks();
      if (this.fault && this.fault !== earlier) this.#blame(this.fault);
      if (this.fault) harness.reporter?.report(this);
    }
    plan.endSoon();
  }

  async #runAfterHooks() {
    const hooks = this.hooks.after.splice(0);
    if (hooks.length === 0) return;
    if (!this.unit && this.#lastUnit()?.entry?.isWanted === false)
      await new Promise((resolve) => plan.delayTeardown(() => resolve(0)));
    await this.#runHooks(hooks, 'after', true);
  }

  /** @returns {Test | undefined} */
  #lastUnit() {
    const last = this.children.at(-1);
    return this.entry ? this : last && last.#lastUnit();
  }

  /** @returns {Test[]} Nearest first. */
  #ancestors() {
    return this.parent ? [this.parent, ...this.parent.#ancestors()] : [];
  }

  /** @param {Hook[]} hooks @param {HookKind} kind @param {boolean} despiteFault */
  async #runHooks(hooks, kind, despiteFault) {
    for (const { body, timeout, signal } of hooks) {
      const earlier = this.fault;
      if (earlier && !despiteFault) return;
      await this.#attempt(() => this.#callWithDone(body), timeout, signal ?? this.options.signal);
      if (this.fault && !earlier) this.fault.where = `the ${kind} hook`;
      await microtasks(AFTER_A_HOOK);
    }
  }

  /** @param {Function | undefined} body */
  #callWithDone(body) {
    if (!body || body.length < 2) return this.#call(body, [this.context]);
    const { promise, resolve, reject } = withResolvers();
    let calls = 0;
    /** @param {unknown} error */
    const done = (error) => {
      if (++calls > 1) throw 'callback invoked multiple times';
      if (error) reject(error);
      else resolve(undefined);
    };
    const result = this.#call(body, [this.context, done]);
    if (!(result instanceof Promise)) return promise;
    promiseThen(result, null, () => {});
    throw 'passed a callback but also returned a Promise';
  }

  /**
   * Waits for `work`, unless the test is stopped first. It never rejects: what goes wrong is the test's fault.
   * @param {() => unknown} work
   * @param {number} timeout
   * @param {Options['signal']} [signal]
   * @returns {Promise<void>}
   */
  #attempt(work, timeout, signal = this.options.signal) {
    const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
    const deadline = new Deadline(
      setTimer,
      timeout,
      () => this.stop(`test timed out after ${timeout}ms`, 'testTimeoutFailure'),
      false,
    );
    const outer = this.#wake;
    const abort = () => this.stop(signal?.reason, 'testAborted');
    let isOver = false;
    const wake = () => {
      if (isOver) return;
      isOver = true;
      if (this.#wake === wake) this.#wake = outer;
      signal?.removeEventListener('abort', abort);
      deadline.cancel();
      resolve();
    };
    /** @param {unknown} error */
    const fail = (error) => {
      if (!isOver) this.fault ??= { error };
      wake();
    };
    this.#wake = wake;
    signal?.addEventListener('abort', abort);
    try {
      if (signal?.aborted) abort();
      else promiseThen(promiseResolve(work()), wake, fail);
    } catch (error) {
      fail(error);
    }
    return promise;
  }

  #cancelChildren() {
    if (this.children.length === 0 && !this.#queue) return;
    this.queue.close();
    for (const child of this.queue.unfinished.filter(({ isOver }) => !isOver)) {
      // A test that a hook has kept from running fails with what the hook threw.
      if (this.fault && !this.todo)
        for (const unit of child.#units())
          unit.entry?.fail(this.fault.error, this.fault.where ?? `the suite "${this.name}"`);
      child.stop(CANCELLED, 'cancelledByParent');
      child.#cancelChildren();
      child.#end();
    }
    const failed = this.#failedChild;
    if (failed?.fault) {
      const where = [`"${failed.name}"`, failed.fault.where].filter(Boolean).join(', in ');
      this.fault ??= { error: failed.fault.error, where, isInherited: true };
    }
  }

  #end() {
    if (this.isOver) return;
    if (this.isRunning) this.duration = peekNow() - this.#start;
    [this.isOver, this.isRunning] = [true, false];
    for (const cleanUp of this.cleanUps) cleanUp();
    const parent = /** @type {Test} */ (this.parent);
    if (this.fault && !this.todo && !this.isOmitted) parent.#failedChild ??= this;
    if (!this.isOmitted) this.#report();
    harness.reporter?.reportWhatHasEnded(parent);
    this.#ended?.resolve();
    parent.queue.release(this);
  }

  #report() {
    const reason = (/** @type {unknown} */ given) => (typeof given === 'string' ? given : undefined);
    if (this.skip) this.entry?.report('skipped', reason(this.skip));
    else if (this.todo) this.entry?.report('todo', reason(this.todo));
    else if (this.fault) this.#blame(this.fault);
    else this.entry?.report(this.isSuite ? 'excluded' : 'passed');
  }

  /** A fault counts against the unit that it is in. A suite's own counts against its last unit. @param {Fault} fault */
  #blame({ error, where, isInherited }) {
    harness.hasFailed = true;
    if (!plan.isPlanned) return;
    if (this.unit) {
      const subtests = this.path.slice(this.unit.path.length).map((name) => `"${name}"`);
      return this.unit.entry?.fail(error, [...subtests, where].filter(Boolean).join(', in '));
    }
    // The child that it has inherited the fault from has been blamed, unless that one is skipped.
    if (isInherited && this.children.some((child) => child.fault && !child.skip && !child.todo)) return;
    const entry = this.#units().findLast((unit) => unit.entry?.isWanted)?.entry;
    if (entry) entry.fail(error, where ?? `the suite "${this.name}"`);
    else plan.failFile(error, where);
  }
}

module.exports = { Test };
