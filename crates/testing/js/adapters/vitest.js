'use strict';
// The project's Vitest. Its own worker runs one file, and the side process answers its calls as the pool would.

const { preload } = require('#node/modules/main.js');
const { importFile, preloadPaths, requireOf } = require('../packages.js');
const plan = require('../plan.js');
const { ask } = require('../side.js');
const { Pool, RUNNER } = require('../vitest-pool.js');
const { follow } = require('../vitest-runner.js');
const { withDeadlines } = require('../vitest-timers.js');

const { parse } = JSON;
const fs = /** @type {any} */ (require('#node/fs.js'));

/** How the modules that we hand to Vitest reach us. */
const SHARED = Symbol.for('everytick.vitest');

/** @param {string} text */
const unpack = (text) =>
  parse(text, (_, each) =>
    each?.$regExp ? RegExp(each.$regExp[0], each.$regExp[1]) : each?.$infinity ? Infinity : each,
  );

async function start() {
  await preload();
  const { project, timeout, package: installed } = plan.settings;
  if (project.otherPool) {
    plan.abort(
      `Vitest runs this file in its ${project.otherPool} pool, and everytick has only Node. Leave the file out.`,
    );
  }
  const dist = `${installed.folder}/dist`;
  const isVersion3 = installed.version.startsWith('3.');
  const starting = unpack(ask('vitest.startOf', project.index));
  // From version 5 on, the runner is a part of the worker.
  const runner = Number.parseInt(installed.version) < 5 ? requireOf().resolve('@vitest/runner') : `${dist}/worker.js`;
  await withDeadlines(() => importFile(runner));
  const run = follow();
  const shared = { extend: run.extend, default: {} };
  Object.defineProperty(globalThis, SHARED, { value: shared, configurable: true });

  let base = '';
  /** Vitest 4.0 sends the config with the files. @param {any} message */
  function configure({ context: { config } = {} }) {
    if (!config) return;
    base = config.runner ?? [`${dist}/runners.js`, `${dist}/index.js`].find((path) => fs.existsSync(path));
    // A seed that differs from one invocation to the next would make a schedule useless.
    Object.assign(config.sequence, { shuffle: false, seed: 0 });
    Object.assign(config, {
      runner: RUNNER,
      disableConsoleIntercept: true,
      testTimeout: timeout ?? config.testTimeout,
    });
    config.setupFiles.push(...preloadPaths());
  }
  const nextRun = async () => {
    const message = unpack(ask('vitest.runOf', project.index, (await plan.noteStarted())[0]));
    configure(message);
    return message;
  };
  configure(starting);
  const pool = new Pool(project.index, () => base, run);

  if (isVersion3) {
    const { runBaseTests, runVitestWorker } = await importFile(`${dist}/workers.js`);
    const worker = `${require('#node/os.js').tmpdir()}/everytick-worker.mjs`;
    fs.writeFileSync(worker, `export default globalThis[Symbol.for('everytick.vitest')].default;`);
    shared.default = {
      getRpcOptions: () => (fs.rmSync(worker), { ...pool.channel, timeout: -1 }),
      runTests: (/** @type {unknown} */ state) => runBaseTests('run', state),
    };
    await runVitestWorker({ ...starting.context, ...(await nextRun()).context, pool: 'forks', worker });
  } else {
    const { init, runBaseTests, setupEnvironment } = await importFile(`${dist}/worker.js`);
    const runTests = (/** @type {unknown} */ state, /** @type {unknown} */ traces) =>
      runBaseTests('run', state, traces);
    init({ ...pool.channel, setup: setupEnvironment, runTests });
    const error = (await pool.request(starting)) ?? (await pool.request(await nextRun()));
    if (error) plan.failFile(error);
  }
  plan.finish({ isWhole: true, exits: true });
}

module.exports = { start };
