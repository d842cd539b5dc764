'use strict';
// The project's tape. Its command loads all files into one process; a script that `node` runs has one to itself.

const { preload } = require('#node/modules/main.js');
const { formatOf } = require('#node/modules/resolve.js');
const { inspect } = require('#web/inspect.js');
const { importFile, preloadPaths, requireOf, runScript } = require('../packages.js');
const plan = require('../plan.js');
const { withDeadlines } = require('../stand-ins.js');
const turns = require('../turns.js');

let loadingFile = 0;

async function start() {
  await preload();
  const { project, package: installed, command } = plan.settings;
  const load = requireOf();
  // This file keeps the timers that it finds, for its timeouts.
  withDeadlines(true, () => load('./lib/test.js'));
  follow(load('./lib/results.js'));
  const tape = load('./index.js');
  const files = await plan.noteStarted();
  if (project.isScript) return runScript(files[0], command.arguments);

  Object.assign(require('#node/process.js'), { argv: ['node', `${installed.folder}/bin/tape`, ...command.arguments] });
  tape.wait?.();
  for (const path of [...project.preloads, ...preloadPaths(), ...files]) {
    plan.noteLoading((loadingFile = Math.max(files.indexOf(path), 0)));
    if (formatOf(path)?.startsWith('module')) await importFile(path);
    else load(path);
  }
  tape.run?.();
  await plan.offerSnapshot();
  plan.noteLoaded();
}

/** @param {any} Results Each harness has one, which is given the tests that are not part of another. */
function follow({ prototype }) {
  const { push, only } = prototype;
  /** @type {Map<object, turns.Entry>} */
  const entries = new Map();
  prototype.push = function (/** @type {any} */ test) {
    const entry = turns.declare([test.name], test, plan.here(), loadingFile);
    entries.set(test, entry);
    if (this._only) turns.leaveOut(entry, 'excluded');
    else if (test._skip) turns.leaveOut(entry, 'skipped', test._skip);
    else watch(test, entry);
    return push.call(this, test);
  };
  prototype.only = function (/** @type {object} */ test) {
    for (const other of this.tests) {
      if (other !== test) turns.leaveOut(/** @type {turns.Entry} */ (entries.get(other)), 'excluded');
    }
    return only.call(this, test);
  };
}

/** @param {any} test @param {turns.Entry} entry */
function watch(test, entry) {
  const { run } = test;
  test._timeout ??= plan.settings.timeout ?? undefined;
  test.run = () => {
    const turn = turns.take(entry);
    if (turn === 'stop') return;
    if (turn === 'skip') test._skip = true;
    else watchResults(test, entry, []);
    test.once('end', () => turns.end(entry, test._todo ? 'todo' : 'passed'));
    run.call(test);
  };
}

/** @param {any} test @param {turns.Entry} entry @param {string[]} subtests Those that lead to it. */
function watchResults(test, entry, subtests) {
  test.on('test', (/** @type {any} */ subtest) => watchResults(subtest, entry, [...subtests, subtest.name]));
  test.on('result', (/** @type {any} */ result) => {
    if (typeof result === 'string' || result.ok || result.todo) return;
    turns.fail(entry, describe(result), turns.within(subtests));
  });
}

/** @param {any} result Of an assertion that has failed. */
function describe(result) {
  const { name, operator, error } = result;
  if (operator === 'error' && typeof error?.stack === 'string') return error;
  const values = ['expected', 'actual'].filter((key) => key in result).map((key) => `${key}: ${inspect(result[key])}`);
  const frames = String(error?.stack ?? '').match(/^ +at .*/gm) ?? [];
  return [name, ...values, ...frames].join('\n');
}

module.exports = { start };
