'use strict';
// Starts the adapter of the project's runner in the Node host.

const { hooks, status } = require('#node/process/lifecycle.js');
const plan = require('./plan.js');

/**
 * @typedef {object} Adapter A file in `adapters/`, named after its runner.
 * @property {(runFile: () => Promise<unknown> | undefined) => Promise<unknown> | undefined} start `runFile` runs the first
 *   test file as Node's main module. A rejection is an uncaught error.
 */

/** @param {() => Promise<unknown> | undefined} runFile */
function launch(runFile) {
  plan.adopt({ ...require('#node/test/timers.js'), exit: status });
  hooks.beforeExit = plan.beforeExit;
  require('./loaders.js').install();
  const { runner, folder, environment } = plan.settings.command;
  const process = /** @type {any} */ (require('#node/process.js'));
  if (process.cwd() !== folder) process.chdir(folder);
  // The script's time zone goes before the one in a schedule.
  for (const [name, value] of environment) if (name === 'TZ') process.env.TZ = value;
  return /** @type {Adapter} */ (require(`./adapters/${runner}.js`)).start(runFile);
}

module.exports = { launch };
