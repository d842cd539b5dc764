'use strict';
// Stands for AVA's main process, so that the code of its worker can run in our main thread.

const { requireBuiltin } = require('#node/modules/builtins.js');
const { importFile } = require('./packages.js');
const plan = require('./plan.js');

/**
 * Loads the worker's channel, and gives what starts the worker.
 * @param {(message: any) => void} onMessage
 * @returns {Promise<(options: object) => Promise<unknown>>}
 */
async function connect(onMessage) {
  const { project, package: installed } = plan.settings;
  const [threads, timers] = [requireBuiltin('worker_threads'), requireBuiltin('timers')];
  const parentPort = Object.assign(new (requireBuiltin('events'))(), {
    ref() {},
    unref() {},
    /** @param {{ ava?: any }} message */
    postMessage({ ava }) {
      if (ava?.type === 'worker-finished') {
        plan.platform.defer(() => parentPort.emit('message', { ava: { type: 'free-worker' } }));
      }
      if (ava) onMessage(ava);
    },
  });
  /** @param {object} target @param {object} properties */
  const replace = (target, properties) => {
    Object.assign(target, properties);
    requireBuiltin('module').syncBuiltinESMExports();
  };
  const [{ setTimeout }, workerData] = [timers, {}];
  // The channel sets a timer that only keeps its port alive, and that would race with those of the tests.
  const idleTimer = { ref: () => idleTimer, unref: () => idleTimer, refresh: () => idleTimer };
  replace(timers, { setTimeout: () => idleTimer });
  replace(threads, { isMainThread: false, parentPort, workerData });
  await importFile(project.channel);
  replace(timers, { setTimeout });
  if (!project.options.workerThreads) replace(threads, { isMainThread: true, parentPort: null });

  return (options) => {
    Object.assign(workerData, { options });
    return importFile(`${installed.folder}/lib/worker/base.js`);
  };
}

/** @param {any} error As AVA serializes it. */
function describeError(error) {
  const { message = '', formattedDetails = error.values ?? [], formattedError, formatted, stack = '' } = error;
  const details = formattedDetails.map((/** @type {any} */ each) => `${each.label}\n${each.formatted}`);
  if (details.length === 0 && stack.includes(message) && message) return stack;
  const frames = stack.match(/^ *at .*/gm) ?? [];
  const lines = [message, formattedError ?? formatted, ...details, ...frames];
  return lines.filter(Boolean).join('\n') || `the assertion t.${error.assertion ?? 'fail'} has failed`;
}

module.exports = { connect, describeError };
