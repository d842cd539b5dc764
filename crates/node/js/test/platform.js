'use strict';
// Gives the test runners Node's timers, past any mock, and starts a file under `everytick test`.

const { promiseThen } = require('#web/intrinsics.js');
const plan = require('#web/testing/plan.js');
const { cancelTimer, setImmediate, setTimer } = require('../timers.native');

Object.assign(plan.platform, {
  defer: setImmediate,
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
  const preloads = plan.adopt();
  const mocha = require('#web/testing/mocha.js');
  for (const [name, value] of Object.entries(mocha.globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  require('../modules/builtins.js').standIn('mocha', { ...mocha.globals });
  for (const name of preloads) mocha.addRootHooks(preload(name)?.mochaHooks ?? {});
  const evaluation = runFile();
  const start = () => {
    if (plan.isListing()) plan.endSoon();
    mocha.run();
  };
  if (evaluation) promiseThen(evaluation, start, () => {});
  else start();
  return evaluation;
}

/** @param {string} name As for Mocha, a path need not start with `./`. */
function preload(name) {
  const here = require('../modules/commonjs.js').moduleAt('[preload]');
  const path = require('../modules/resolve.native').absolutePath(name);
  const { existsSync } = /** @type {any} */ (require('../fs.js'));
  return here.require(existsSync(path) || existsSync(`${path}.js`) ? path : name);
}

module.exports = { runUnderPlan };
