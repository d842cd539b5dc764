'use strict';
// What the body of a test or a suite is given.

const { apply, withResolvers } = require('#web/intrinsics.js');
const { Deadline } = require('#web/deadline.js');
const { invalidArgType } = require('../internal/errors.js');
const {
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} = require('../internal/validate.js');
const { harness } = require('./harness.js');
const { setTimer } = require('./timers.js');

/** @import { Test } from './test.js' */

const ASSERTIONS = [
  'deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual',
  'notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws',
].flatMap((names) => names.split(' '));

/** @type {Record<string, Function>} */
const registered = {};

/** @param {string} name @param {Function} assertion */
function registerAssertion(name, assertion) {
  validateString(name, 'name');
  validateFunction(assertion, 'fn');
  registered[name] = assertion;
}

class SuiteContext {
  #test;
  /** @type {object | undefined} */
  #signal;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get signal() {
    if (this.#signal) return this.#signal;
    const controller = new (require('#web/abort.js').AbortController)();
    if (this.#test.isOver) controller.abort();
    else this.#test.cleanUps.push(() => controller.abort());
    return (this.#signal = controller.signal);
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return this.#test.path.join(' > ') || this.name;
  }

  get filePath() {
    return require('../process.js').argv[1];
  }

  get passed() {
    return this.#test.fault === undefined;
  }

  get attempt() {
    return 0;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.diagnostics.push(`${message}`);
  }

  /** @param {unknown} message */
  log(message) {
    harness.reporter?.note(`${message}`, this.#test);
  }
}

class TestContext extends SuiteContext {
  #test;
  /** @type {Record<string, Function> | undefined} */
  #assert;
  /** @type {import('./mock.js').MockTracker | undefined} */
  #mock;
  #assertions = 0;
  #onAssertion = () => {};

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    const { fault } = this.#test;
    return fault ? require('./events.js').testFailure(fault.error, fault.type ?? 'testCodeFailure') : null;
  }

  get workerId() {
    return Number(require('../process.js').env.NODE_TEST_WORKER_ID) || undefined;
  }

  get tags() {
    return this.#test.options.tags ?? [];
  }

  get assert() {
    if (this.#assert) return this.#assert;
    const assert = /** @type {any} */ (require('../assert.js'));
    const all = {
      ...Object.fromEntries(ASSERTIONS.map((name) => [name, assert[name]])),
      ...require('./snapshot.js').assertionsFor(this),
      ...registered,
    };
    /** @param {Function} assertion */
    const counted =
      (assertion) =>
      (/** @type {unknown[]} */ ...args) => {
        this.#count();
        return apply(assertion, this, args);
      };
    return (this.#assert = Object.fromEntries(
      Object.entries(all).map(([name, assertion]) => [name, counted(assertion)]),
    ));
  }

  get mock() {
    if (this.#mock) return this.#mock;
    const mock = new (require('./mock.js').MockTracker)();
    this.#test.cleanUps.push(() => mock.reset());
    return (this.#mock = mock);
  }

  /** @param {number} expected @param {{ wait?: boolean | number }} [options] */
  plan(expected, options = {}) {
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait !== 'boolean' && typeof wait !== 'number')
      throw invalidArgType('options.wait', ['boolean', 'number'], wait);
    if (this.#test.checkPlan) throw 'cannot set plan more than once';
    validateInteger(expected, 'count', 0, 2 ** 32 - 1);
    this.#assertions = 0;
    const check = () => {
      if (this.#assertions !== expected) throw `plan expected ${expected} assertions but received ${this.#assertions}`;
    };
    this.#test.checkPlan = () => {
      if (!wait || this.#assertions >= expected) return check();
      const { promise, resolve, reject } = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
      const expire = () =>
        reject(`plan timed out after ${wait}ms with ${this.#assertions} assertions when expecting ${expected}`);
      const deadline = new Deadline(setTimer, wait === true ? 0 : wait, expire, true);
      this.#test.cleanUps.push(() => deadline.cancel());
      this.#onAssertion = () => void (this.#assertions === expected && resolve());
      return promise;
    };
  }

  /** @param {unknown} value */
  runOnly(value) {
    this.#test.runsOnly = Boolean(value);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {unknown[]} given */
  test(...given) {
    this.#count();
    return this.#test.declare(given, false);
  }

  /** @param {Function} body @param {object} [options] */
  before(body, options) {
    this.#test.addHook('before', body, options);
  }

  /** @param {Function} body @param {object} [options] */
  after(body, options) {
    this.#test.addHook('after', body, options);
  }

  /** @param {Function} body @param {object} [options] */
  beforeEach(body, options) {
    this.#test.addHook('beforeEach', body, options);
  }

  /** @param {Function} body @param {object} [options] */
  afterEach(body, options) {
    this.#test.addHook('afterEach', body, options);
  }

  /** @param {() => unknown} condition @param {{ interval?: number, timeout?: number }} [options] */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, 2 ** 31 - 1);
    validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    const { promise, resolve, reject } = withResolvers();
    /** @type {{ cause: unknown } | undefined} */
    let lastError;
    let isOver = false;
    const expire = () => {
      isOver = true;
      reject(new Error('waitFor() timed out', lastError));
    };
    const deadline = new Deadline(setTimer, timeout, expire, true);
    async function poll() {
      if (isOver) return;
      try {
        resolve(await condition());
        deadline.cancel();
      } catch (cause) {
        lastError = { cause };
        setTimer(poll, Math.max(interval, 1), false, true);
      }
    }
    poll();
    return promise;
  }

  #count() {
    this.#assertions++;
    this.#onAssertion();
  }
}

module.exports = { SuiteContext, TestContext, registerAssertion };
