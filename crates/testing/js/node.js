'use strict';
// Starts a file of tests in the Node host, under node:test or with Mocha's globals.

const { hooks, status } = require('#node/process/lifecycle.js');
const { promiseThen } = require('#web/intrinsics.js');
const plan = require('./plan.js');

/** @param {() => Promise<unknown> | undefined} runFile */
function launch(runFile) {
  /** @param {(error: unknown) => void} handler */
  const catchUncaught = (handler) => void require('#node/process.js').on('uncaughtException', handler);
  plan.adopt({ ...require('#node/test/timers.js'), catchUncaught, exit: status });
  Object.assign(require('#node/test/plan.js'), plan);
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
  const mocha = require('./mocha.js');
  for (const [name, value] of Object.entries(mocha.globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  require('#node/modules/builtins.js').standIn('mocha', { ...mocha.globals });
  return mocha;
}

/** Gives the file the environment that `node --test` gives its child processes. */
function setUpNodeTest() {
  const { env } = /** @type {any} */ (require('#node/process.js'));
  env.NODE_TEST_CONTEXT ??= 'child-v8';
  env.NODE_TEST_WORKER_ID = '1';
  return undefined;
}

/** @param {string} name As for Mocha, a path need not start with `./`. */
function preload(name) {
  const here = require('#node/modules/commonjs.js').moduleAt('[preload]');
  const path = require('#node/modules/resolve.native').absolutePath(name);
  const { existsSync } = /** @type {any} */ (require('#node/fs.js'));
  return here.require(existsSync(path) || existsSync(`${path}.js`) ? path : name);
}

module.exports = { launch };
