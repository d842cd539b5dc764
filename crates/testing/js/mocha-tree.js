'use strict';
// The suites, tests and hooks that Mocha's globals declare.

const plan = require('./plan.js');

const USUAL_TIMEOUT = 2000;
/** @type {Record<string, number>} */
const UNITS = { s: 1000, m: 60_000 };

/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */

/** What `this.skip()` throws. */
class Skip {}

/** `this` in tests and hooks. Each suite's inherits from its parent's. */
class Context {
  /** @type {Member | undefined} The suite, test or hook that is running. */
  test;
  /** @type {Runnable | undefined} In a hook, the test that it is for. */
  currentTest;

  runnable() {
    return this.test;
  }

  /** @param {number | string} [limit] */
  timeout(limit) {
    return limit === undefined ? this.test?.timeout() : (this.test?.timeout(limit), this);
  }

  /** @param {number} [count] */
  retries(count) {
    return count === undefined ? this.test?.retries() : (this.test?.retries(count), this);
  }

  slow() {
    return this;
  }

  skip() {
    throw new Skip();
  }
}

class Member {
  isOnly = false;
  /** @type {(() => void) | undefined} */
  onNewTimeout;

  /** @param {string} title @param {Suite | undefined} parent @param {boolean} pending */
  constructor(title, parent, pending) {
    this.title = title;
    this.parent = parent;
    /** @type {boolean} */
    this.pending = pending || (parent?.pending ?? false);
    /** @type {number} */
    this._timeout = parent?._timeout ?? plan.settings.timeout ?? USUAL_TIMEOUT;
    /** @type {number} */
    this._retries = parent?._retries ?? 0;
  }

  /** @param {number | string} [limit] */
  timeout(limit) {
    if (limit === undefined) return this._timeout;
    this._timeout = typeof limit === 'string' ? parseFloat(limit) * (UNITS[limit.replace(/[\d. ]/g, '')] ?? 1) : limit;
    this.onNewTimeout?.();
    return this;
  }

  /** @param {number} [count] */
  retries(count) {
    if (count === undefined) return this._retries;
    this._retries = count;
    return this;
  }

  slow() {
    return this;
  }

  /** @returns {string[]} */
  titlePath() {
    return this.parent ? [...this.parent.titlePath(), this.title] : [];
  }

  fullTitle() {
    return this.titlePath().join(' ');
  }
}

class Runnable extends Member {
  /** @type {'passed' | 'failed' | undefined} */
  state;
  /** @type {unknown} */
  err;

  /** @param {string} title @param {Suite} parent @param {Function | undefined} fn */
  constructor(title, parent, fn) {
    super(title, parent, !fn);
    this.fn = fn;
    this.ctx = parent.ctx;
  }
}

class Test extends Runnable {
  entry = new plan.Entry(this.titlePath(), this, true);
  _currentRetry = 0;

  currentRetry() {
    return this._currentRetry;
  }
}

class Suite extends Member {
  /** @type {Test[]} */
  tests = [];
  /** @type {Suite[]} */
  suites = [];
  /** @type {Record<HookKind, Runnable[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {Test[]} Those of it and of its suites that are not pending, once the run has begun. */
  runnable = [];
  /** @type {Context} */
  ctx = this.parent ? Object.create(this.parent.ctx) : new Context();

  /** @param {number | string} [limit] As in Mocha, it holds for what has been declared already, too. */
  timeout(limit) {
    if (limit !== undefined) for (const member of [...this.tests, ...this.suites]) member.timeout(limit);
    return super.timeout(limit);
  }

  /** @returns {Test[]} In the order in which they run. */
  allTests() {
    return [...this.tests, ...this.suites.flatMap((suite) => suite.allTests())];
  }

  /** @returns {boolean} */
  holdsOnly() {
    return this.tests.some((test) => test.isOnly) || this.suites.some((suite) => suite.isOnly || suite.holdsOnly());
  }

  /** If a test of a suite says `only`, its sibling suites go too. */
  keepOnly() {
    if (!this.holdsOnly()) return;
    const before = this.allTests();
    this.tests = this.tests.filter((test) => test.isOnly);
    this.suites = this.tests.length > 0 ? [] : this.suites.filter((suite) => suite.isOnly || suite.holdsOnly());
    for (const suite of this.suites) suite.keepOnly();
    const kept = new Set(this.allTests());
    for (const test of before) if (!kept.has(test)) test.entry.report('excluded');
  }
}

module.exports = { Runnable, Skip, Suite, Test };
