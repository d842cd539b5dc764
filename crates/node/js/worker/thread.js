'use strict';
// How a worker starts. Its script comes as a message, so it runs in the poll phase.

const { codedError } = require('../internal/errors.js');
const process = require('../process.js');
const { awaitMain, hooks } = require('../process/lifecycle.js');
const { opened } = require('../process/stdio.js');
const { identity, sharedEnv } = require('./identity.js');
const { adopt, post } = require('./port.js');
const { WorkerStdio } = require('./stdio.js');

/** @import { StartMessage } from './worker.js' */

/** @param {StartMessage} start @param {WorkerStdio} stdio */
function becomeWorker({ env, argv, execArgv, flags, nodePath, hasStdin, self }, stdio) {
  Object.assign(identity, self);
  const stdin = stdio.reader('stdin', hasStdin);
  if (!hasStdin) stdin.push(null);
  const [stdout, stderr] = ([opened[1], opened[2]] = [stdio.writer('stdout'), stdio.writer('stderr')]);
  for (const [name, stream] of Object.entries({ stdin, stdout, stderr })) {
    Object.defineProperty(process, name, { get: () => stream });
  }
  Object.assign(process, { execArgv, argv: [process.execPath, ...argv] });
  process.env = env ? Object.assign(emptied(process.env), env) : sharedEnv();
  if (flags.length > 0 || nodePath) require('../process/flags.js').obey(flags, nodePath);
  for (const name of ['abort', 'chdir']) {
    process[name] = () => {
      throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `process.${name}() is not supported in workers`);
    };
  }
  process.on('exit', () => stdio.flush());
}

/** @param {Record<string, string>} variables */
function emptied(variables) {
  for (const name of Object.keys(variables)) delete variables[name];
  return variables;
}

/** @param {StartMessage} start */
function runScript({ script, kind }) {
  const { runMain, runUrl, runWorkerSource } = require('../modules/main.js');
  if (kind === 'eval') return runWorkerSource(script);
  return kind === 'file' ? runMain(script) : runUrl(script);
}

/** @param {number[]} ports */
function boot([id]) {
  const port = adopt(id);
  const stdio = new WorkerStdio(port);
  hooks.reportFatal = (error) =>
    post(port, { kind: 'error', error: require('./errors.js').packError(error) }, [], "worker's error");
  port.on('message', (message) => {
    if (!message.script && message.script !== '') return stdio.take(message);
    port.unref();
    becomeWorker(message, stdio);
    if (message.installer) require(message.installer).install();
    post(port, { kind: 'online' }, [], 'online event');
    // Without `invoke`, an exception would be reported on a tick, as for any listener of a port.
    require('#web/runtime.native').invoke(() => awaitMain(runScript(message)), undefined, []);
  });
}

module.exports = { boot };
