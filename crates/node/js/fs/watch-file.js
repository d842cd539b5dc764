'use strict';
// `fs.watchFile`. As in libuv, a timer asks the thread pool for the file's attributes, and compares them with the last.

const EventEmitter = require('../events.js');
const native = require('../fs.native');
const { validateFunction, validateInteger } = require('../internal/validate.js');
const { resolve } = require('../path.js');
const { nextTick } = require('../ticks.native');
const { clearTimeout, setTimeout } = /** @type {any} */ (require('../timers.js'));
const { toPath } = require('./arguments.js');
const { BigIntStats, Stats } = require('./stats.js');

const ABSENT = Array.from({ length: 10 }, () => 0);
/** The places in `Attributes` of the number of links and the time of access, which are no change. */
const NOT_COMPARED = [1, 6];

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  /** @type {native.Attributes | undefined} */
  #last;
  /** @type {string | undefined} */
  #lastFailure;
  /** @type {any} */
  #timer;
  #isStopped = false;
  /** How many of its listeners want the loop kept alive. */
  #references = 1;
  #path;
  #options;

  /** @param {string} path @param {{ bigint?: boolean, interval: number }} options */
  constructor(path, options) {
    super();
    this.#path = path;
    this.#options = options;
    this.#poll();
  }

  #poll() {
    native.stat(this.#path, true, (error, attributes) => {
      if (this.#isStopped) return;
      this.#timer = setTimeout(() => this.#poll(), this.#options.interval);
      this.#setReferences(this.#references);
      const [before, failure] = [this.#last, /** @type {any} */ (error)?.code];
      const differs = (/** @type {number} */ value, /** @type {number} */ index) =>
        !NOT_COMPARED.includes(index) && value !== before?.[index];
      const hasChanged = failure !== this.#lastFailure || (!failure && before && attributes.some(differs));
      [this.#last, this.#lastFailure] = [attributes ?? before, failure];
      const Class = this.#options.bigint ? BigIntStats : Stats;
      if (hasChanged) this.emit('change', new Class(attributes ?? ABSENT), new Class(before ?? ABSENT));
    });
  }

  /** @param {number} count */
  #setReferences(count) {
    this.#references = count;
    this.#timer?.[count > 0 ? 'ref' : 'unref']();
    return this;
  }

  ref() {
    return this.#setReferences(Math.min(this.#references + 1, Math.max(this.listenerCount('change'), 1)));
  }

  unref() {
    return this.#setReferences(Math.max(this.#references - 1, 0));
  }

  /** It does nothing, in Node too. */
  start() {}

  stop() {
    if (!this.#isStopped) nextTick(() => this.emit('stop'));
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }
}

/** @param {unknown} file @param {any} given @param {any} listener */
function watchFile(file, given, listener) {
  const path = resolve(toPath(file));
  if (typeof given !== 'object' || given === null) [given, listener] = [undefined, given];
  const options = { interval: 5007, persistent: true, ...given };
  validateFunction(listener, 'listener');
  const known = watchers.get(path);
  if (known) return known.on('change', listener).ref();
  validateInteger(options.interval, 'interval', 0, 2 ** 32 - 1);
  const watcher = new StatWatcher(path, options);
  watchers.set(path, watcher.on('change', listener));
  return options.persistent ? watcher : watcher.unref();
}

/** @param {unknown} file @param {any} [listener] All of them, if there is none. */
function unwatchFile(file, listener) {
  const path = resolve(toPath(file));
  const watcher = watchers.get(path);
  if (!watcher) return;
  const before = watcher.listenerCount('change');
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  if (watcher.listenerCount('change') < before) watcher.unref();
  if (watcher.listenerCount('change') > 0) return;
  watcher.stop();
  watchers.delete(path);
}

module.exports = { unwatchFile, watchFile };
