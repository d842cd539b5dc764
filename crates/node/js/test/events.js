'use strict';
// Turns results into the events that reporters hear, and counts them.

const { peekNow } = require('#web/runtime.native');
const { codedError } = require('../internal/errors.js');

/** @import { Fault, Test } from './test.js' */
/** @typedef {Record<string, any>} Data */
/** @typedef {{ type: string, data: Data }} Event */
/** @typedef {(event: Event | null) => void} Sink Null is the end. */
/** @typedef {{ head?: string, add(event: Event): string, end(): string }} Format */

const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/** @param {number} milliseconds */
const rounded = (milliseconds) => Number(milliseconds.toFixed(3));

/** @param {unknown} cause @param {string} failureType */
function testFailure(cause, failureType) {
  const message =
    Object(cause).message ?? (typeof cause === 'string' ? cause : require('#web/inspect.js').inspect(cause));
  return Object.assign(codedError(Error, 'ERR_TEST_FAILURE', message), { failureType, cause });
}

/** @param {Test} test */
function errorOf({ fault, children }) {
  if (!fault) return undefined;
  if (!fault.isInherited)
    return testFailure(fault.error, fault.type ?? (fault.where ? 'hookFailed' : 'testCodeFailure'));
  const count = children.filter((child) => child.fault && !child.todo).length;
  return testFailure(`${count} subtest${count === 1 ? '' : 's'} failed`, 'subtestsFailed');
}

class Totals {
  counts = { tests: 0, suites: 0, passed: 0, failed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0 };
  #start = peekNow();

  /** @param {Data} test */
  add({ nesting, skip, todo, details: { type, error } }) {
    const failure = CANCELLATIONS.includes(error?.failureType) ? 'cancelled' : 'failed';
    if (type !== 'suite') this.counts[skip ? 'skipped' : todo ? 'todo' : error ? failure : 'passed']++;
    this.counts[type === 'suite' ? 'suites' : 'tests']++;
    if (nesting === 0) this.counts.topLevel++;
  }

  /** @param {Sink} sink @param {boolean} success */
  conclude(sink, success) {
    const { counts } = this;
    const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
    const duration_ms = rounded(peekNow() - this.#start);
    for (const total of Object.entries({ tests, suites, pass, fail, cancelled, skipped, todo, duration_ms }))
      sink({ type: 'test:diagnostic', data: { nesting: 0, message: total.join(' '), level: 'info' } });
    sink({ type: 'test:summary', data: { success, counts, duration_ms } });
    sink(null);
  }
}

class Reporter {
  #totals = new Totals();
  /** @type {string[]} */
  #notesAtEnd = [];
  /** For each test that has started: how many of its children are past, and how many of those were shown. @type {Map<Test, { past: number, shown: number }>} */
  #progress = new Map();
  #sink;

  /** @param {Sink} sink @param {boolean} isOfProcess Whether a failure sets the exit code. */
  constructor(sink, isOfProcess) {
    this.#sink = sink;
    this.isOfProcess = isOfProcess;
  }

  /** @param {string} kind @param {Test} test @param {Data} [data] */
  emit(kind, { name, path, place }, data) {
    this.#sink({ type: `test:${kind}`, data: { name, nesting: Math.max(path.length - 1, 0), ...data, ...place } });
  }

  /** Children are reported in the order of their declaration, and only once their elders are. @param {Test} parent */
  reportWhatHasEnded(parent) {
    if (!this.#isNext(parent)) return;
    for (let child; (child = parent.children[this.#progress.get(parent)?.past ?? 0]);) {
      if (!child.isOmitted) this.reportWhatHasEnded(child);
      if (!child.isOver) return;
      if (!child.isOmitted) this.report(child);
      this.#start(parent).past++;
    }
  }

  /** @param {Test} test @returns {boolean} */
  #isNext(test) {
    const { parent } = test;
    return !parent || (parent.children[this.#progress.get(parent)?.past ?? 0] === test && this.#isNext(parent));
  }

  /** @param {Test} test */
  #start(test) {
    const progress = this.#progress.get(test) ?? { past: 0, shown: 0 };
    if (test.parent && !this.#progress.has(test)) {
      this.#start(test.parent);
      this.emit('start', test);
    }
    this.#progress.set(test, progress);
    return progress;
  }

  /** @param {Test} test */
  report(test) {
    const { parent, skip, todo, expectedFailure, duration } = test;
    const { shown } = this.#start(test);
    if (!parent) this.emit('start', test);
    else if (shown > 0) this.emit('plan', test, { nesting: test.path.length, count: shown });
    const error = errorOf(test);
    const type = test.isSuite && parent ? 'suite' : 'test';
    const details = { duration_ms: duration && rounded(duration), type, ...(error && { error }) };
    const directive = skip
      ? { skip }
      : todo
        ? { todo }
        : expectedFailure && { expectFailure: expectedFailure.label || true };
    const data = { testNumber: ++this.#start(parent ?? test).shown, details, ...directive };
    this.#totals.add({ nesting: Math.max(test.path.length - 1, 0), ...data });
    this.emit(error ? 'fail' : 'pass', test, data);
    for (const message of test.diagnostics) this.note(message, test);
  }

  /** @param {string} message @param {Test} test */
  note(message, test) {
    this.emit('diagnostic', test, { message, level: 'info' });
  }

  /** @param {string} message */
  noteAtEnd(message) {
    this.#notesAtEnd.push(message);
  }

  /** @param {Test} root @param {boolean} success */
  summarize(root, success) {
    this.emit('plan', root, { count: this.#totals.counts.topLevel });
    for (const message of this.#notesAtEnd) this.note(message, root);
    this.#totals.conclude(this.#sink, success);
  }
}

module.exports = { Reporter, Totals, testFailure };
