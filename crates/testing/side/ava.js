'use strict';
// AVA's command runs up to where it would start a worker for each file, and we keep what it gives to those.

const { EventEmitter } = require('node:events');
const { existsSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const threads = require('node:worker_threads');
const project = require('./project.js');

/** @param {string} name */
const inPackage = (name) => join(project.package.folder, name);
/** @param {string} name */
const load = (name) => import(pathToFileURL(inPackage(name)).href);

/** @type {() => Promise<{ api: any, run: (files: string[]) => Promise<unknown> }>} */
const configured = project.once(async () => {
  const { prototype } = (await load('lib/api.js')).default;
  const { run } = prototype;
  const bin = require(inPackage('package.json')).bin.ava;
  process.argv = [process.argv[0], inPackage(bin), ...project.arguments.filter((word) => !/^(-w|--watch)$/.test(word))];
  return new Promise((found, fail) => {
    prototype.run = function (/** @type {object} */ given) {
      this.clearListeners();
      found({ api: this, run: (files) => run.call(this, { ...given, files }) });
      return new Promise(() => {});
    };
    load(bin).catch(fail);
  });
});

/** @param {string[]} named @returns {Promise<import('./project.js').FileGroup[]>} */
async function list(named) {
  const { api, run } = await configured();
  const { options: before } = api;
  /** @type {import('./project.js').FileGroup[]} */
  const groups = [];
  class IdleWorker extends EventEmitter {
    stdout = new EventEmitter();
    stderr = new EventEmitter();
    postMessage() {}

    /** @param {URL} _ @param {any} given */
    constructor(_, { workerData, env, execArgv }) {
      super();
      const { file, ...options } = workerData.options;
      const group = groupOf(file, { ...options, workerThreads: before.workerThreads }, env, execArgv);
      groups.push({ ...group, isParallel: !before.serial && before.concurrency !== 1 });
      setImmediate(() => this.emit('exit', 0));
    }
  }
  const { Worker } = threads;
  Object.assign(threads, { Worker: IdleWorker });
  syncBuiltinESMExports();
  api.options = { ...before, workerThreads: true, cacheEnabled: false, failFast: false, parallelRuns: null };
  /** @type {unknown} */
  let error;
  api.clearListeners();
  api.on('run', (/** @type {any} */ event) =>
    (event.data ?? event).status.on(
      'stateChange',
      (/** @type {any} */ change) => (error ??= (change.data ?? change).err),
    ),
  );
  try {
    await run(named);
  } finally {
    api.options = before;
    Object.assign(threads, { Worker });
    syncBuiltinESMExports();
  }
  if (error) throw error;
  return groups;
}

/** @param {string} file @param {any} options @param {Record<string, string>} env @param {string[]} nodeFlags */
function groupOf(file, options, env, nodeFlags) {
  const forAdapter = {
    options: { ...options, chalkOptions: { level: 0 }, updateSnapshots: false, debug: null },
    timeout: project.requireOf()('ms')(options.timeout),
    channel: ['js', 'cjs'].map((end) => inPackage(`lib/worker/channel.${end}`)).find(existsSync),
    takesPairs: Number.parseInt(project.package.version) >= 6,
  };
  const environment = Object.entries(env).filter(([name, value]) => process.env[name] !== value);
  return {
    files: [file],
    project: forAdapter,
    nodeFlags,
    environment: [...project.changedEnvironment(), ...environment],
  };
}

/** @param {string} file @param {import('./project.js').Test} test */
function commandFor(file, test) {
  const takesValue = /^(?:-[cmT]|--(?:config|concurrency|match|timeout|node-arguments))$/;
  const own = project.arguments.filter((word, index, all) => word.startsWith('-') || takesValue.test(all[index - 1]));
  return project.command([file, ...own, ...(test ? [`--match=${test.name.replace(/^!/, '*')}`] : [])], test);
}

module.exports = { commandFor, list };
