'use strict';
// The project's uvu. Its command loads all files into one process; a script that `node` runs has one to itself.

const { preload } = require('#node/modules/main.js');
const { stripVTControlCharacters } = /** @type {any} */ (require('#node/util.js'));
const { importFile, preloadPaths, requireOf, runScript } = require('../packages.js');
const plan = require('../plan.js');
const turns = require('../turns.js');

/** @typedef {(state: object) => unknown} Handler */
/** @typedef {{ name: string, handler: Handler }} Test */
/** @typedef {Record<'tests' | 'only', Test[]> & Record<'before' | 'after' | 'bEach' | 'aEach', Handler[]>} Suite */

let loadingFile = 0;

async function start() {
  await preload();
  const { project, package: installed, command } = plan.settings;
  const load = requireOf();
  // uvu tells by this that its command will start the suites.
  const argv = ['node', `${installed.folder}/bin.js`, ...command.arguments];
  if (!project.isScript) Object.assign(require('#node/process.js'), { argv });
  await loadBothBuilds(installed.folder);
  const files = await plan.noteStarted();
  if (project.isScript) return runScript(files[0], command.arguments);

  for (const path of [...project.preloads, ...preloadPaths()]) load(path);
  const { run } = project.preloads.length > 0 ? load('./run') : await importFile(`${installed.folder}/run/index.mjs`);
  const suites = files.map((path, index) => ({
    name: path,
    get file() {
      plan.noteLoading((loadingFile = index));
      // uvu puts three slashes before a path that it imports.
      return project.preloads.length > 0 ? path : path.slice(1);
    },
  }));
  await run(suites);
  plan.noteLoaded();
}

/** uvu has no events and exports nothing of a suite, so its function `setup` is wrapped in its source. @param {string} folder */
async function loadBothBuilds(folder) {
  const wrap = "setup = globalThis[Symbol.for('everytick.uvu')](setup);";
  Reflect.set(globalThis, Symbol.for('everytick.uvu'), wrapSetup);
  const hooks = /** @type {any} */ (require('#node/module.js')).registerHooks({
    /** @param {string} url @param {object} context @param {Function} next */
    load(url, context, next) {
      const loaded = next(url, context);
      return /\/uvu\/dist\/index\.m?js$/.test(url) ? { ...loaded, source: wrap + loaded.source } : loaded;
    },
  });
  requireOf()('./dist/index.js');
  await importFile(`${folder}/dist/index.mjs`);
  hooks.deregister();
  Reflect.deleteProperty(globalThis, Symbol.for('everytick.uvu'));
}

/** @param {(suite: Suite, name?: string) => any} setup Gives the function with which a suite's tests are declared. */
const wrapSetup = (setup) => (/** @type {Suite} */ suite, /** @type {string | undefined} */ suiteName) => {
  const original = setup(suite, suiteName);
  /** @type {{ test?: Test, path: string[], site: ReturnType<typeof plan.here> }[]} */
  const declared = [];
  /** @param {Function} declare @param {'tests' | 'only'} [list] */
  const noting = (declare, list) => (/** @type {string} */ name, /** @type {Handler} */ handler) => {
    declare(name, handler);
    const path = suiteName ? [suiteName, String(name)] : [String(name)];
    declared.push({ test: list && suite[list].at(-1), path, site: plan.here() });
  };
  // Tests run only if their suite is told to.
  const run = () => {
    const tests = suite.only.length > 0 ? suite.only : suite.tests;
    const entries = declared.splice(0).flatMap(({ test, path, site }) => {
      const entry = turns.declare(path, test ?? {}, site, loadingFile);
      if (test && tests.includes(test)) return [entry];
      turns.leaveOut(entry, test ? 'excluded' : 'skipped');
      return [];
    });
    follow(suite, tests, entries);
    original.run();
  };
  return Object.assign(noting(original, 'tests'), original, {
    only: noting(original.only, 'only'),
    skip: noting(original.skip),
    run,
  });
};

/** Adds hooks to a suite, which choose its tests and report on them. @param {Suite} suite @param {Test[]} tests @param {turns.Entry[]} entries */
function follow({ before, after, bEach, aEach }, tests, entries) {
  /** @type {turns.Entry | undefined} */
  let latest;
  /** @param {Handler} handler @param {string} [where] @returns {Handler} */
  const watched = (handler, where) => async (state) => {
    try {
      await handler(state);
    } catch (/** @type {any} */ error) {
      const text = error?.details
        ? String(error.stack).replace('\n', () => `\n${stripVTControlCharacters(error.details)}\n`)
        : error;
      for (const entry of latest ? [latest] : entries) turns.fail(entry, text, where);
      throw error;
    }
  };
  const choose = async () => {
    await plan.offerSnapshot();
    const wanted = entries.findIndex((entry) => !turns.isTooEarly(entry));
    const early = entries.splice(0, wanted < 0 ? entries.length : wanted);
    tests.splice(0, early.length);
    early.forEach(turns.skip);
    if (entries.length === 0 && plan.mode() !== 'everything') before.length = after.length = 0;
  };
  const begin = () => {
    latest = entries.shift();
    return latest && turns.take(latest) === 'stop' ? new Promise(() => {}) : undefined;
  };
  /** @param {Handler[]} hooks @param {string} name */
  const watchAll = (hooks, name) =>
    hooks.forEach((hook, index) => (hooks[index] = watched(hook, `a hook \`${name}\``)));
  watchAll(before, 'before');
  watchAll(after, 'after');
  watchAll(bEach, 'before.each');
  watchAll(aEach, 'after.each');
  for (const test of tests) test.handler = watched(test.handler);
  before.unshift(choose);
  bEach.unshift(begin);
  aEach.push(() => latest && turns.end(latest));
}

module.exports = { start };
