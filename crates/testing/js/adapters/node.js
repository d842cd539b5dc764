'use strict';
// node:test, as `node --test` runs one file. The runner is the Node host's own, and takes the plan as it is.

const { promiseThen } = require('#web/intrinsics.js');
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

/** @param {string[]} wanted @param {string[]} skipped @returns {(path: string[]) => boolean} */
function filterOf(wanted, skipped) {
  /** @param {string} text */
  const toPattern = (text) =>
    RegExp(.../** @type {[string, string]} */ (/^\/(.*)\/([a-z]*)$/.exec(text)?.slice(1) ?? [text]));
  /** @param {string[]} texts @param {string[]} path */
  const matches = (texts, path) =>
    texts
      .map(toPattern)
      .some((pattern) =>
        path.some((name, depth) => pattern.test(name) || pattern.test(path.slice(0, depth + 1).join(' '))),
      );
  return (path) => (wanted.length > 0 && !matches(wanted, path)) || matches(skipped, path);
}

module.exports = { start };
