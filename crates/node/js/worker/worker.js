'use strict';
// A worker as its parent sees it. Two channels lead to it: the program's, and one for everything else.

const { publishTo } = require('../diagnostics_channel/channel.js');
const EventEmitter = require('../events.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { options: settings } = require('../internal/options.js');
const { nextTick } = require('../ticks.native');
const { validateArray, validateString } = require('../internal/validate.js');
const { outside } = require('../modules/hooks.js');
const { absolutePath } = require('../modules/resolve.native');
const process = require('../process.js');
const environment = require('./environment.native');
const { identity, sharedEnv } = require('./identity.js');
const { MessageChannel, adopt, post, readTransferList, receive } = require('./port.js');
const { openChannel } = require('./ports.native');
const { WorkerStdio } = require('./stdio.js');
const native = require('./threads.native');

/**
 * @typedef {object} StartMessage The first message to a worker.
 * @property {string} script
 * @property {'file' | 'url' | 'eval'} kind
 * @property {string[]} argv
 * @property {string[]} execArgv
 * @property {typeof settings.flags} flags
 * @property {string | undefined} nodePath
 * @property {typeof outside.installer} installer
 * @property {Record<string, string> | undefined} env None if it is shared.
 * @property {boolean} hasStdin
 * @property {Partial<typeof identity>} self
 *
 * @typedef {object} Options
 * @property {boolean} [eval]
 * @property {unknown[]} [argv]
 * @property {string[]} [execArgv]
 * @property {Record<string, unknown> | symbol | null} [env]
 * @property {boolean} [stdin]
 * @property {boolean} [stdout]
 * @property {boolean} [stderr]
 * @property {string} [name]
 * @property {unknown} [workerData]
 * @property {unknown[]} [transferList]
 * @property {{ maxOldGenerationSizeMb?: number }} [resourceLimits]
 */

/** The `threadId` of a worker that has ended. */
const EXITED = -1;
const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** @param {any} given @param {boolean | undefined} isCode @returns {Pick<StartMessage, 'script' | 'kind'>} */
function locate(given, isCode) {
  if (isCode) {
    if (typeof given !== 'string')
      throw require('../internal/errors.js').invalidArgValue(
        'options.eval',
        isCode,
        "must be false when 'filename' is not a string",
      );
    return { script: given, kind: 'eval' };
  }
  if (given?.protocol === 'data:') return { script: given.href, kind: 'url' };
  if (given?.href) return { script: require('../url.js').fileURLToPath(given), kind: 'file' };
  if (typeof given !== 'string') throw invalidArgType('filename', ['string', 'URL'], given);
  if (/^\.{0,2}\//.test(given)) return { script: absolutePath(given), kind: 'file' };
  const hint = /^(?:file|data):/.test(given) ? ' Wrap URLs with `new URL`.' : '';
  const rule =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw codedError(TypeError, 'ERR_WORKER_PATH', `${rule}${hint} Received "${given}"`);
}

/** @param {Options['env']} given */
function variablesFor(given) {
  if (given === SHARE_ENV) {
    if (identity.sharesEnv) return undefined;
    for (const [name, value] of Object.entries(process.env)) environment.set(name, value);
    process.env = sharedEnv();
    return undefined;
  }
  if (given != null && typeof given !== 'object') {
    throw invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], given);
  }
  return Object.fromEntries(Object.entries(given ?? process.env).map(([name, value]) => [name, `${value}`]));
}

class Worker extends EventEmitter {
  #id;
  /** @type {string} */
  #name;
  /** @type {object} */
  #limits;
  #control;
  #public;
  #stdio;
  #streams;

  /** @param {unknown} filename @param {Options} [options] */
  constructor(filename, options = {}) {
    super();
    const { argv = [], execArgv = process.execArgv, workerData, resourceLimits = {}, name = '' } = options;
    validateArray(argv, 'options.argv');
    validateArray(execArgv, 'options.execArgv');
    validateString(name, 'options.name');
    const { NODE_OPTIONS, NODE_PATH: nodePath } =
      typeof options.env === 'object' && options.env ? options.env : process.env;
    const flags =
      options.execArgv || typeof options.env === 'object'
        ? require('../process/flags.js').workerFlags(options.execArgv?.map(String), NODE_OPTIONS?.toString())
        : settings.flags;
    const [place, env] = [locate(filename, options.eval), variablesFor(options.env)];
    [this.#name, this.#limits] = [name.trim(), { ...resourceLimits }];

    const [near, far] = openChannel();
    this.#control = adopt(near).on('message', (message) => this.#onControl(message));
    this.#control.unref();
    this.#stdio = new WorkerStdio(this.#control);
    this.#streams = {
      stdin: options.stdin ? this.#stdio.writer('stdin') : null,
      stdout: this.#openOutput('stdout', options.stdout),
      stderr: this.#openOutput('stderr', options.stderr),
    };
    const { port1, port2 } = new MessageChannel();
    this.#public = port1;
    this.#forwardMessages();

    const { environmentData } = identity;
    const self = {
      parentPort: port2,
      workerData,
      threadName: this.#name,
      resourceLimits: this.#limits,
      environmentData,
    };
    const words = [place.kind === 'eval' ? '[worker eval]' : place.script, ...argv.map(String)];
    const start = {
      ...place,
      argv: words,
      execArgv,
      installer: outside.installer,
      flags,
      nodePath: nodePath?.toString(),
      env,
      hasStdin: Boolean(options.stdin),
      self,
    };
    post(this.#control, start, [port2, ...readTransferList(options.transferList)], "worker's script");
    const memory = resourceLimits.maxOldGenerationSizeMb && Math.ceil(resourceLimits.maxOldGenerationSizeMb * 2 ** 20);
    this.#id = native.spawn([far], !env, memory, (code, isOutOfMemory) => this.#onExit(code, isOutOfMemory));
    nextTick(() => process.emit('worker', this));
    publishTo('worker_threads', { worker: this });
  }

  /** @param {'stdout' | 'stderr'} name @param {boolean | undefined} isCaptured */
  #openOutput(name, isCaptured) {
    const stream = this.#stdio.reader(name, Boolean(isCaptured));
    return isCaptured ? stream : stream.on('data', (chunk) => process[name].write(chunk));
  }

  /** Messages wait in the port until the worker has a listener for them. */
  #forwardMessages() {
    const forward = (/** @type {unknown} */ data) => this.emit('message', data);
    this.on('newListener', (name) => name === 'message' && this.#id !== EXITED && this.#public.on('message', forward));
    this.on(
      'removeListener',
      (name) => name === 'message' && !this.listenerCount(name) && this.#public.off(name, forward),
    );
  }

  /** @param {any} message */
  #onControl(message) {
    if (message.kind === 'online') this.emit('online');
    else if (message.kind !== 'error') this.#stdio.take(message);
    else {
      this.#drainPublic();
      this.emit('error', require('./errors.js').unpackError(message.error));
    }
  }

  #drainPublic() {
    for (let next; (next = receive(this.#public));) this.emit('message', next.message);
  }

  /** @param {number} code @param {boolean} isOutOfMemory */
  #onExit(code, isOutOfMemory) {
    const { invoke } = require('#web/runtime.native');
    invoke(() => this.#drainPublic(), undefined, []);
    for (let next; (next = receive(this.#control));) invoke(this.#onControl, this, [next.message]);
    this.removeAllListeners('message');
    this.#public.close();
    this.#id = EXITED;
    this.#stdio.endReaders();
    if (isOutOfMemory) {
      const message = 'Worker terminated due to reaching memory limit: JS heap out of memory';
      this.emit('error', codedError(Error, 'ERR_WORKER_OUT_OF_MEMORY', message));
    }
    this.emit('exit', code);
    this.removeAllListeners();
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer) {
    if (this.#id !== EXITED) this.#public.postMessage(value, transfer);
  }

  terminate() {
    if (this.#id === EXITED) return Promise.resolve();
    this.ref();
    native.terminate(this.#id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    if (this.#id === EXITED) return;
    native.setReferenced(this.#id, true);
    this.#public.ref();
  }

  unref() {
    if (this.#id === EXITED) return;
    native.setReferenced(this.#id, false);
    this.#public.unref();
  }

  get threadId() {
    return this.#id;
  }

  get threadName() {
    return this.#id === EXITED ? null : this.#name;
  }

  get resourceLimits() {
    return this.#id === EXITED ? {} : this.#limits;
  }

  get stdin() {
    return this.#streams.stdin;
  }

  get stdout() {
    return this.#streams.stdout;
  }

  get stderr() {
    return this.#streams.stderr;
  }
}

module.exports = { SHARE_ENV, Worker };
