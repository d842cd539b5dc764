'use strict';
// `fs.watch`, with a listener or as an iterator.

const { kindOf } = require('#web/values.native');
const EventEmitter = require('../events.js');
const { subscribe } = require('../events/targets.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const validate = require('../internal/validate.js');
const { basename } = require('../path.js');
const { nextTick } = require('../ticks.native');
const { fromName, toOptions, toPath } = require('./arguments.js');
const { Watch } = require('./inotify.js');
const { throwIfAborted } = require('./steps.js');

/** @param {any} given @param {string} name @returns {(path: string) => boolean} */
function matcherOf(given, name) {
  if (typeof given === 'function') return given;
  if (kindOf(Object(given)) === 'RegExp') return (path) => given.test(path);
  if (typeof given !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], given);
  if (given === '') throw invalidArgValue(name, given, 'must be a non-empty string');
  return (path) => require('./glob.native').fits(given, given.includes('/') ? path : basename(path));
}

/** @param {unknown} ignore @returns {(path: string) => boolean} */
function ignoredBy(ignore) {
  const matchers = Array.isArray(ignore)
    ? ignore.map((each, index) => matcherOf(each, `options.ignore[${index}]`))
    : [ignore].filter((each) => each != null).map((each) => matcherOf(each, 'options.ignore'));
  return (path) => matchers.some((matches) => matches(path));
}

class FSWatcher extends EventEmitter {
  /** @type {Pick<Watch, 'close' | 'setReferenced'> | undefined} */
  #watch;
  #isRecursive;

  /** @param {string} path @param {Record<string, any>} options */
  constructor(path, options) {
    super();
    const { persistent = true, recursive, throwIfNoEntry = true } = options;
    const isIgnored = ignoredBy(options.ignore);
    this.#isRecursive = recursive;
    for (const name of recursive ? ['recursive', 'persistent'] : []) {
      if (options[name] != null) validate.validateBoolean(options[name], `options.${name}`);
    }
    /** @type {import('./inotify.js').Listener} */
    const emit = (type, name) => void this.emit('change', type, fromName(name, options));
    try {
      this.#watch = recursive
        ? new (require('./watch-tree.js').TreeWatch)(path, persistent, emit, isIgnored)
        : new Watch(path, Boolean(persistent), (type, name) => isIgnored(name) || emit(type, name));
    } catch (error) {
      if (throwIfNoEntry || error.code !== 'ENOENT') throw error;
    }
  }

  close() {
    if (!this.#watch) return;
    this.#watch.close();
    this.#watch = undefined;
    if (this.#isRecursive) this.emit('close');
    else nextTick(() => this.emit('close'));
  }

  ref() {
    this.#watch?.setReferenced(true);
    return this;
  }

  unref() {
    this.#watch?.setReferenced(false);
    return this;
  }

  /** It does nothing, in Node too. */
  start() {}
}

/** @param {unknown} file @param {any} given @param {any} [listener] */
function watch(file, given, listener) {
  if (typeof given === 'function') [given, listener] = [undefined, given];
  const options = toOptions(given);
  const [watcher, { signal }] = [new FSWatcher(toPath(file), options), options];
  if (listener) watcher.on('change', listener);
  if (signal?.aborted) nextTick(() => watcher.close());
  else if (signal)
    watcher.once(
      'close',
      subscribe(signal, 'abort', () => watcher.close(), true),
    );
  return watcher;
}

/** @param {unknown} file @param {Record<string, any>} [options] */
async function* iterateEvents(file, options = {}) {
  const path = toPath(file);
  validate.validateObject(options, 'options');
  const { persistent = true, recursive = false, maxQueue = 2048, overflow = 'ignore' } = options;
  validate.validateBoolean(persistent, 'options.persistent');
  validate.validateBoolean(recursive, 'options.recursive');
  validate.validateInteger(maxQueue, 'options.maxQueue');
  validate.validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  const { signal } = toOptions(options);
  throwIfAborted(signal);
  /** @type {object[]} */
  const queue = [];
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  let hasOverflowed = false;
  const watcher = watch(path, options, (/** @type {string} */ eventType, /** @type {unknown} */ filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'error') hasOverflowed = true;
    else processObject.get().emitWarning('fs.watch maxQueue exceeded');
    wake();
  });
  const unsubscribe = signal && subscribe(signal, 'abort', () => wake(), true);
  try {
    for (;;) {
      if (hasOverflowed)
        throw codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${maxQueue} events`);
      if (queue.length > 0) yield queue.shift();
      else await (throwIfAborted(signal), new Promise((resolve) => (wake = resolve)));
    }
  } finally {
    watcher.close();
    unsubscribe?.();
  }
}

module.exports = { iterateEvents, watch };
