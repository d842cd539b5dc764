'use strict';
// `run` and `node --test`, which run files of tests: each in a child process, or all in this one.

const { isReal } = require('#web/outside.native');
const { peekNow, unsupported } = require('#web/runtime.native');
const { options: nodeOptions } = require('../internal/options.js');
const processObject = require('../internal/process-object.js');
const { validateArray, validateObject, validateOneOf } = require('../internal/validate.js');
const { resolve } = require('../path.js');
const { Reporter, Totals, testFailure } = require('./events.js');
const { isOn, valuesOf } = require('./flags.js');

/** @import { Event, Sink } from './events.js' */
/** @typedef {Record<string, any>} Options */

const USUAL_FILES = '**/{test,test/**/*,test-*,*[._-]test}.{js,mjs,cjs,ts,mts,cts}';
const UNSUPPORTED_OPTIONS = [
  'coverage',
  'globalSetupPath',
  'inspectPort',
  'randomize',
  'rerunFailuresFilePath',
  'watch',
];
/** The flags that a child does not get. */
const FOR_THE_PARENT = /^--(?:test|test-reporter.*|eval|print|input-type)$/;

/** @param {string} name */
const builtin = (name) => processObject.get().getBuiltinModule(name);

/** @param {Options} options @returns {string[]} */
function filesOf({ files, globPatterns, cwd, shard }) {
  const exclude = (/** @type {string} */ name) => name.endsWith('node_modules');
  const found =
    files ??
    builtin('fs')
      .globSync(globPatterns?.length ? globPatterns : USUAL_FILES, { cwd, exclude })
      .sort();
  return found.filter(
    (/** @type {string} */ _, /** @type {number} */ index) => !shard || index % shard.total === shard.index - 1,
  );
}

/** @param {Options} options @returns {[string, string][]} */
function flagsOf({ only, forceExit, timeout, testNamePatterns = [], testSkipPatterns = [] }) {
  const given = {
    only,
    'force-exit': forceExit,
    timeout,
    'name-pattern': testNamePatterns,
    'skip-pattern': testSkipPatterns,
  };
  return Object.entries(given).flatMap(([name, values]) =>
    [values]
      .flat()
      .flatMap((value) => (value ? [/** @type {[string, string]} */ ([`--test-${name}`, `${value}`])] : [])),
  );
}

/** The events of the tests in a file. If none of them accounts for how its process ended, the file is a test too. @param {string} name @param {Options} options @returns {Promise<Event[]>} */
async function runFile(name, options) {
  const { cwd, signal, env, execArgv = [], argv = [] } = options;
  const [start, process, file] = [peekNow(), processObject.get(), resolve(cwd ?? '.', name)];
  const flags = [...nodeOptions.flags.filter(([flag]) => !FOR_THE_PARENT.test(flag)), ...flagsOf(options)];
  const words = flags.map(([flag, value]) =>
    value === 'false' ? `--no-${flag.slice(2)}` : value === 'true' ? flag : `${flag}=${value}`,
  );
  const settings = {
    cwd,
    signal,
    maxBuffer: Infinity,
    env: { ...(env ?? process.env), NODE_TEST_CONTEXT: 'child-v8' },
  };
  /** @type {[any, string, string]} */
  const [problem, stdout, stderr] = await new Promise((done) =>
    builtin('child_process').execFile(
      process.execPath,
      [...words, ...execArgv, file, ...argv],
      settings,
      (/** @type {any} */ ...all) => done(all),
    ),
  );
  if (problem?.code === 'ERR_EVERYTICK_UNSUPPORTED') throw problem;
  // A child's own totals are of no interest.
  const isTotal = (/** @type {Event} */ { type, data }) =>
    type === 'test:summary' || (data.nesting === 0 && (type === 'test:plan' || !data.name));
  const events = require('./wire.js')
    .receive(stdout, name)
    .filter((event) => !isTotal(event));
  if (stderr) events.push({ type: 'test:stderr', data: { file: name, message: stderr } });
  const accounts = (/** @type {Event} */ { type, data }) =>
    problem ? type === 'test:fail' && !data.todo : type === 'test:start';
  if (events.some(accounts)) return events;
  const error = problem && testFailure('test failed', signal?.aborted ? 'testAborted' : 'testCodeFailure');
  const data = { name, nesting: 0, line: 1, column: 1, file };
  const details = {
    duration_ms: peekNow() - start,
    type: 'test',
    ...(error && { error: Object.assign(error, { exitCode: problem.code }) }),
  };
  return [
    ...events,
    { type: 'test:start', data },
    { type: error ? 'test:fail' : 'test:pass', data: { ...data, details } },
  ];
}

/** @param {string[]} files @param {Options} options @param {Sink} sink */
async function runInChildren(files, options, sink) {
  if (isReal()) unsupported('Running files of tests in child processes under --real', 'run them without --real');
  const { concurrency } = options;
  const lanes = concurrency === true ? builtin('os').availableParallelism() - 1 : concurrency || 1;
  /** @type {Promise<Event[]>[]} */
  const results = [];
  for (const [index, file] of files.entries())
    results.push(Promise.resolve(results[index - lanes]).then(() => runFile(file, options)));
  const totals = new Totals();
  let success = true;
  for (const result of results) {
    for (const { type, data } of await result) {
      if (type === 'test:pass' || type === 'test:fail') totals.add(data);
      if (data.details && data.nesting === 0) data.testNumber = totals.counts.topLevel;
      success &&= type !== 'test:fail' || Boolean(data.todo);
      sink({ type, data });
    }
  }
  sink({ type: 'test:plan', data: { nesting: 0, count: totals.counts.topLevel } });
  totals.conclude(sink, success);
  return success;
}

/** No test starts before all files have loaded. @param {string[]} files @param {Options} options @param {Reporter} reporter */
function runHere(files, options, reporter) {
  const { createRoot, harness } = require('./harness.js');
  const { importDynamically } = require('../modules/import.js');
  nodeOptions.flags.push(...flagsOf(options));
  async function load() {
    await require('../modules/main.js').preload();
    for (const name of files) {
      const file = resolve(options.cwd ?? '.', name);
      await importDynamically(builtin('url').pathToFileURL(file).href, undefined, {}).catch(
        (/** @type {unknown} */ error) => {
          harness.root?.declare([name, () => Promise.reject(error)], false, { place: { line: 1, column: 1, file } });
        },
      );
    }
  }
  if (harness.root)
    unsupported("`run` with the isolation 'none' in a file that has tests", 'move it to a file of its own');
  createRoot(reporter, Promise.resolve().then(load));
}

/** @param {Options} [options] */
function run(options = {}) {
  validateObject(options, 'options');
  const { files, isolation = 'process', setup } = options;
  if (files != null) validateArray(files, 'options.files');
  validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  for (const name of UNSUPPORTED_OPTIONS)
    if (options[name]) unsupported(`The option ${name} of node:test's run`, 'leave it out');
  const stream = new (builtin('stream').Readable)({
    objectMode: true,
    highWaterMark: Number.MAX_SAFE_INTEGER,
    read() {},
  });
  /** @type {Sink} */
  const sink = (event) => {
    if (event) stream.emit(event.type, event.data);
    stream.push(event);
  };
  const isNested = processObject.get().env.NODE_TEST_CONTEXT !== undefined;
  if (isNested)
    processObject
      .get()
      .emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
  const chosen = isNested ? [] : filesOf(options);
  const ready = setup?.(stream);
  if (isolation === 'none' && !isNested) runHere(chosen, options, new Reporter(sink, false));
  else Promise.resolve(ready).then(() => runInChildren(chosen, options, sink));
  return stream;
}

/** What `node --test` does. @param {string[]} patterns */
function runCommand(patterns) {
  for (const flag of ['--watch', '--experimental-test-coverage']) if (isOn(flag)) unsupported(`node --test ${flag}`, 'leave it out');
  const sink = require('./output.js').sinkOfProcess();
  const options = { globPatterns: patterns, concurrency: Number(valuesOf('--test-concurrency').at(-1)) || true };
  const [files, process] = [filesOf(options), processObject.get()];
  if (files.length === 0 && patterns.length > 0 && !patterns.some((pattern) => /[*?[{]/.test(pattern))) {
    process.stderr.write(`Could not find '${patterns.join(', ')}'\n`);
    process.exit(1);
  }
  if (valuesOf('--test-isolation').at(-1) === 'none') runHere(files, options, new Reporter(sink, true));
  else runInChildren(files, options, sink).then((success) => success || (process.exitCode = 1));
  return undefined;
}

module.exports = { run, runCommand };
