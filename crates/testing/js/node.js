'use strict';
// Gives the test runners Node's timers, past any mock, and starts a file under `everytick test`.

const { promiseThen } = require('#web/intrinsics.js');
const plan = require('#web/testing/plan.js');
const { hooks, status } = require('../process/lifecycle.js');
const { cancelTimer, setImmediate, setTimer } = require('../timers.native');

Object.assign(plan.platform, {
  defer: setImmediate,
  exit: status,
  /** @type {plan.Platform['setTimer']} */
  setTimer(callback, delay, keepsAlive) {
    const id = setTimer(callback, delay, false, keepsAlive);
    return () => cancelTimer(id);
  },
  /** @type {plan.Platform['catchUncaught']} */
  catchUncaught(handler) {
    require('../process.js').on('uncaughtException', handler);
  },
});

/** @param {() => Promise<unknown> | undefined} runFile */
function runUnderPlan(runFile) {
  plan.adopt();
  hooks.beforeExit = plan.beforeExit;
  const mocha = plan.settings.isMocha ? setUpMocha() : setUpNodeTest();
  for (const name of plan.settings.preloads) {
    const exports = preload(name);
    mocha?.addRootHooks(exports?.mochaHooks ?? {});
  }
  const evaluation = runFile();
  const start = () => {
    plan.noteLoaded();
    mocha?.run();
  };
  if (evaluation) promiseThen(evaluation, start, () => {});
  else start();
  return evaluation;
}

function setUpMocha() {
  const mocha = require('#web/testing/mocha.js');
  for (const [name, value] of Object.entries(mocha.globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  require('../modules/builtins.js').standIn('mocha', { ...mocha.globals });
  return mocha;
}

/** Gives the file the environment that `node --test` gives its child processes. */
function setUpNodeTest() {
  const { env } = /** @type {any} */ (require('../process.js'));
  env.NODE_TEST_CONTEXT ??= 'child-v8';
  env.NODE_TEST_WORKER_ID = '1';
  return undefined;
}

/** @param {string} name As for Mocha, a path need not start with `./`. */
function preload(name) {
  const here = require('../modules/commonjs.js').moduleAt('[preload]');
  const path = require('../modules/resolve.native').absolutePath(name);
  const { existsSync } = /** @type {any} */ (require('../fs.js'));
  return here.require(existsSync(path) || existsSync(`${path}.js`) ? path : name);
}

module.exports = { runUnderPlan };
