'use strict';
// What Node prints when a file of tests is run directly.

const { peekNow, queueMicrotask } = require('#web/runtime.native');
const { nextTick } = require('../ticks.native');

/** @import { Test } from './test.js' */

/** @param {number} depth */
const indent = (depth) => '  '.repeat(Math.max(depth, 0));

class Spec {
  #counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  #start = peekNow();
  /** @type {Test[]} */
  #failures = [];
  /** @type {string[]} */
  #notesAtEnd = [];
  /** @type {Map<Test, number>} For each test, how many of its children are reported. */
  #reported = new Map();
  /** @type {string[] | undefined} Node's stream starts to flow in a tick. */
  #held = [];
  /** @type {Set<Test>} */
  #headed = new Set();

  constructor() {
    const flow = () => {
      const held = this.#held ?? [];
      this.#held = undefined;
      for (const text of held) this.#write(text);
    };
    queueMicrotask(() => nextTick(flow));
  }

  /** Children are reported in the order of their declaration, and only once their elders are. @param {Test} parent */
  reportWhatHasEnded(parent) {
    if (!this.#isNext(parent)) return;
    for (let child; (child = parent.children[this.#reported.get(parent) ?? 0]);) {
      if (!child.isOmitted) this.reportWhatHasEnded(child);
      if (!child.isOver) return;
      if (!child.isOmitted) this.report(child);
      this.#reported.set(parent, (this.#reported.get(parent) ?? 0) + 1);
    }
  }

  /** @param {Test} test @returns {boolean} */
  #isNext(test) {
    const { parent } = test;
    return !parent || (parent.children[this.#reported.get(parent) ?? 0] === test && this.#isNext(parent));
  }

  /** @param {Test | undefined} test */
  #head(test) {
    if (!test?.parent || this.#headed.has(test)) return;
    this.#head(test.parent);
    this.#headed.add(test);
    this.#write(`${indent(test.path.length - 1)}▶ ${test.name}`);
  }

  /** @param {Test} test */
  report(test) {
    const { fault, skip, todo } = test;
    const failure = fault?.isCancelled ? 'cancelled' : 'fail';
    if (!test.isSuite) this.#counts[skip ? 'skipped' : todo ? 'todo' : fault ? failure : 'pass']++;
    this.#counts[test.isSuite && test.parent ? 'suites' : 'tests']++;
    if (fault && !fault.isInherited) this.#failures.push(test);
    this.#head(test.parent);
    this.#write(indent(test.path.length - 1) + line(test));
    for (const message of test.diagnostics) this.note(message, test.path.length - 1);
  }

  /** @param {string} message @param {number} depth */
  note(message, depth) {
    this.#write(`${indent(depth)}ℹ ${message}`);
  }

  /** @param {string} message */
  noteAtEnd(message) {
    this.#notesAtEnd.push(message);
  }

  summarize() {
    const totals = Object.entries({ ...this.#counts, duration_ms: rounded(peekNow() - this.#start) });
    for (const message of [...this.#notesAtEnd, ...totals.map((total) => total.join(' '))]) this.note(message, 0);
    if (this.#failures.length > 0) this.#write('\n✖ failing tests:');
    for (const test of this.#failures) {
      const error = require('#web/inspect.js').inspect(test.fault?.error);
      this.#write(`\ntest at ${test.place}\n${line(test)}\n${error.replace(/^/gm, '  ')}`);
    }
  }

  /** @param {string} text */
  #write(text) {
    if (this.#held) this.#held.push(text);
    else require('../process.js').stdout.write(`${text}\n`);
  }
}

/** @param {number} milliseconds */
const rounded = (milliseconds) => Number(milliseconds.toFixed(3));

/** @param {Test} test */
function line({ name, duration, fault, skip, todo, expectedFailure }) {
  const mark = skip ? '﹣' : !fault ? '✔' : todo ? '⚠' : '✖';
  const reason = [skip, todo, expectedFailure?.label || expectedFailure].find(Boolean);
  const label = typeof reason === 'string' ? reason : skip ? 'SKIP' : todo ? 'TODO' : 'EXPECTED FAILURE';
  return `${mark} ${name}${duration === undefined ? '' : ` (${rounded(duration)}ms)`}${reason ? ` # ${label}` : ''}`;
}

module.exports = { Spec };
