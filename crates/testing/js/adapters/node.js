'use strict';
// node:test, as `node --test` runs one file. The runner is the Node host's own, and takes the plan as it is.

const { promiseThen } = require('#web/intrinsics.js');
const { filterOf } = require('#node/test/flags.js');
const plan = require('../plan.js');

/** @param {() => Promise<unknown> | undefined} runFile */
function start(runFile) {
  const { settings } = plan;
  /** @param {string} flag */
  const valuesOf = (flag) =>
    settings.command.arguments
      .filter((word) => `${word}=`.startsWith(`${flag}=`))
      .map((word) => word.slice(flag.length + 1));
  settings.honoursOnly ||= valuesOf('--test-only').length > 0;
  settings.forcesExit ||= valuesOf('--test-force-exit').length > 0;
  settings.timeout ??= Number(valuesOf('--test-timeout').at(-1)) || null;
  const isFiltered = filterOf(valuesOf('--test-name-pattern'), valuesOf('--test-skip-pattern'));
  Object.assign(require('#node/test/plan.js'), plan, { isPlanned: true, isFiltered });

  const { env } = /** @type {any} */ (require('#node/process.js'));
  env.NODE_TEST_CONTEXT ??= 'child-v8';
  env.NODE_TEST_WORKER_ID = '1';
  if (settings.preloads.length > 0) {
    const { preloadPaths, requireAt } = require('../packages.js');
    preloadPaths().forEach((path) => requireAt('[preload]')(path));
  }
  const evaluation = runFile();
  if (evaluation) promiseThen(evaluation, plan.noteLoaded, () => {});
  else plan.noteLoaded();
  return evaluation;
}

module.exports = { start };
