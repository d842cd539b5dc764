'use strict';
// `node:perf_hooks`.

const timing = require('#web/performance.js');
const { unsupported } = require('#web/runtime.native');
const { codedError } = require('./internal/errors.js');
const { validateFunction, validateObject } = require('./internal/validate.js');
const { absentFunctions } = require('./modules/absent.js');
const { eventLoopUtilization, timerify } = require('./perf_hooks/timing.js');
const { setImmediate } = require('./timers.js');

const { PerformanceObserverEntryList, watchers, ...shared } = timing;

/** @typedef {InstanceType<typeof shared.PerformanceEntry>} Entry */

/** Notifies each observer that has new entries. One immediate calls them all. @type {Set<() => void>} */
const due = new Set();

function notifyDue() {
  const notifications = [...due];
  due.clear();
  for (const notify of notifications) notify();
}

class PerformanceObserver {
  static supportedEntryTypes = Object.freeze(['function', 'mark', 'measure', 'resource']);
  #callback;
  /** @type {Set<string | undefined>} */
  #types = new Set();
  /** @type {Entry[]} */
  #entries = [];

  #notify = () =>
    void (this.#entries.length > 0 && this.#callback(new PerformanceObserverEntryList(this.takeRecords()), this));

  /** @param {Entry} entry */
  #watch = (entry) => {
    if (!this.#types.has(entry.entryType)) return;
    this.#entries.push(entry);
    if (due.size === 0) setImmediate(notifyDue);
    due.add(this.#notify);
  };

  /** @param {(list: object, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{ type?: string, entryTypes?: string[], buffered?: boolean }} [options] */
  observe(options = {}) {
    validateObject(options, 'options');
    const { type, entryTypes, buffered } = options;
    if (!type && !entryTypes) {
      throw codedError(
        TypeError,
        'ERR_MISSING_ARGS',
        'The "options.entryTypes" and "options.type" arguments must be specified',
      );
    }
    this.#types = new Set(entryTypes ?? [...this.#types, type]);
    const unrecorded = ['dns', 'http', 'http2', 'net'].find((each) => this.#types.has(each));
    if (unrecorded) unsupported(`Observing performance entries of type ${unrecorded}`, 'use diagnostics_channel');
    watchers.add(this.#watch);
    if (buffered && type) shared.performance.getEntriesByType(type).forEach(this.#watch);
  }

  disconnect() {
    watchers.delete(this.#watch);
    this.#types.clear();
    this.takeRecords();
  }

  takeRecords() {
    return this.#entries.splice(0);
  }
}

module.exports = {
  ...shared,
  PerformanceObserver,
  PerformanceObserverEntryList,
  eventLoopUtilization,
  timerify,
  /** @param {object} [options] */
  createHistogram: (options) => require('./perf_hooks/histogram.js').createHistogram(options),
  /** @param {object} [options] */
  monitorEventLoopDelay: (options) => require('./perf_hooks/histogram.js').monitorEventLoopDelay(options),
  ...absentFunctions('perf_hooks', ['createSlidingWindowHistogram', 'importHistogram']),
};
