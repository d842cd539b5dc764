'use strict';
// Mocha's globals: `describe`, `it` and the hooks.

const { apply } = require('#web/intrinsics.js');
const { noteMochaCall } = require('./plan.native');
const { Runnable, Suite, Test } = require('./mocha-tree.js');

/** @import { HookKind } from './mocha-tree.js' */

/** @type {Suite | undefined} */
let root;
/** @type {Suite | undefined} */
let open;

function current() {
  if (!root) noteMochaCall();
  return (open ??= root = new Suite('', undefined, false));
}

/** @param {string} title @param {Function | undefined} body @param {boolean} pending */
function addSuite(title, body, pending) {
  if (typeof body !== 'function' && !pending)
    throw new TypeError(`Suite "${title}" was defined but no callback was supplied.`);
  const parent = current();
  const suite = new Suite(title, parent, pending);
  parent.suites.push(suite);
  open = suite;
  if (body) apply(body, suite, []);
  open = parent;
  return suite;
}

/** @param {string} title @param {Function} [body] */
function it(title, body) {
  const test = new Test(title, current(), body);
  current().tests.push(test);
  return test;
}
/** @param {string} title @param {Function} [body] */
it.only = (title, body) => Object.assign(it(title, body), { isOnly: true });
/** @param {string} title */
it.skip = (title) => it(title);

/** @param {string} title @param {Function} body */
const describe = (title, body) => addSuite(title, body, false);
/** @param {string} title @param {Function} body */
describe.only = (title, body) => Object.assign(describe(title, body), { isOnly: true });
/** @param {string} title @param {Function} [body] */
describe.skip = (title, body) => addSuite(title, body, true);

/** @param {HookKind} kind @returns {(titleOrBody: any, body?: Function) => Runnable} */
const hook = (kind) => (titleOrBody, body) => {
  const title = body ? `the ${kind} hook "${titleOrBody}"` : `the ${kind} hook`;
  const added = new Runnable(title, current(), body ?? titleOrBody);
  current().hooks[kind].push(added);
  return added;
};

const globals = {
  describe,
  context: describe,
  xdescribe: describe.skip,
  xcontext: describe.skip,
  it,
  specify: it,
  xit: it.skip,
  xspecify: it.skip,
  before: hook('before'),
  after: hook('after'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
};

/** @param {Record<string, Function | Function[]>} hooks What a module that is loaded first exports as `mochaHooks`. */
function addRootHooks({ beforeAll: before, afterAll: after, beforeEach, afterEach }) {
  for (const [kind, given] of Object.entries({ before, after, beforeEach, afterEach })) {
    for (const body of [given ?? []].flat()) globals[/** @type {HookKind} */ (kind)](body);
  }
}

/** The file has loaded. */
function run() {
  if (root?.allTests().length) require('./mocha-runner.js').runTests(root);
}

module.exports = { addRootHooks, globals, run };
