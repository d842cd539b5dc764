'use strict';
// node:test.

const { defineLazy } = require('#web/globals.js');
const { currentTest, harness } = require('./test/harness.js');

/** @import { HookKind } from './test/test.js' */

/** @param {boolean} isSuite */
function declarer(isSuite) {
  /** @param {object} fixed @returns {(...given: any[]) => Promise<void>} */
  const declareWith =
    (fixed) =>
    (...given) =>
      currentTest().declare(given, isSuite, fixed);
  const variants = ['expectFailure', 'skip', 'todo', 'only'].map((name) => [name, declareWith({ [name]: true })]);
  return Object.assign(declareWith({}), Object.fromEntries(variants));
}

/** @param {HookKind} kind @returns {(body: Function, options?: object) => void} */
const hook = (kind) => (body, options) => currentTest().addHook(kind, body, options);

const test = declarer(false);
const suite = declarer(true);

Object.assign(test, {
  after: hook('after'),
  afterEach: hook('afterEach'),
  before: hook('before'),
  beforeEach: hook('beforeEach'),
  describe: suite,
  getTestContext: () => (harness.storage.getStore() === undefined ? undefined : currentTest().context),
  it: test,
  run: (/** @type {object | undefined} */ options) => require('./test/run.js').run(options),
  suite,
  test,
});
defineLazy(test, 'mock', () => new (require('./test/mock.js').MockTracker)(), true);
defineLazy(test, 'snapshot', () => require('./test/snapshot.js').settings, true);
defineLazy(test, 'assert', () => ({ register: require('./test/context.js').registerAssertion }), true);

module.exports = test;
