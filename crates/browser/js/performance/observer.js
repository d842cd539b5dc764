'use strict';
// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface

const host = require('#web/host.js');
const { PerformanceObserverEntryList, performance, watchers } = require('#web/performance.js');
const { invoke } = require('#web/runtime.native');
const { defineInterface, requireArguments, toDictionary, toSequence, typeError } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { queueTask } = require('../tasks.native');
const loading = require('./loading.js');

/** @typedef {InstanceType<typeof import('#web/performance.js').PerformanceEntry>} Entry */

const SUPPORTED = Object.freeze(['mark', 'measure', ...(host.hasDocument ? ['navigation'] : []), 'resource']);

/** Notifies each observer that has new entries. One task calls them all. @type {Set<() => void>} */
const due = new Set();

function notifyDue() {
  const notifications = [...due];
  due.clear();
  for (const notify of notifications) notify();
}

class PerformanceObserver {
  #callback;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {'type' | 'entryTypes' | undefined} Which of the two options it has been given. */
  #kind;
  /** @type {Entry[]} */
  #entries = [];
  #tellsDropped = false;

  static get supportedEntryTypes() {
    return SUPPORTED;
  }

  #notify = () => {
    if (this.#entries.length === 0) return;
    const droppedEntriesCount = this.#types.has('resource') ? loading.droppedEntries() : 0;
    const options = this.#tellsDropped ? { droppedEntriesCount } : {};
    this.#tellsDropped = false;
    invoke(this.#callback, this, [new PerformanceObserverEntryList(this.#entries.splice(0)), this, options]);
  };

  /** @param {Entry} entry */
  #watch = (entry) => {
    if (!this.#types.has(entry.entryType)) return;
    this.#entries.push(entry);
    if (due.size === 0) queueTask('performance-timeline', notifyDue);
    due.add(this.#notify);
  };

  /** @param {Function} callback */
  constructor(callback) {
    requireArguments(arguments.length, 1, 'PerformanceObserver');
    if (typeof callback !== 'function')
      throw typeError('PerformanceObserver', "parameter 1 is not of type 'Function'.");
    this.#callback = callback;
  }

  /** @param {{ type?: string, entryTypes?: string[], buffered?: boolean }} [options] */
  observe(options = undefined) {
    const member = 'PerformanceObserver.observe';
    const { buffered, entryTypes, type } = toDictionary(options, member);
    const kind = entryTypes === undefined ? 'type' : 'entryTypes';
    if ((type === undefined) === (entryTypes === undefined)) {
      const problem = type === undefined ? 'include either entryTypes or' : 'not include both entryTypes and';
      throw typeError(member, `An observe() call must ${problem} type arguments.`);
    }
    const types = toSequence(entryTypes ?? [type], member, String).filter((each) => SUPPORTED.includes(each));
    if ((this.#kind ??= kind) !== kind) {
      const problem =
        kind === 'type'
          ? 'This observer has performed observe({entryTypes:...}, therefore it cannot perform observe({type:...})'
          : 'This PerformanceObserver has performed observe({type:...}, therefore it cannot perform observe({entryTypes:...})';
      throw domError('InvalidModificationError', member, problem);
    }
    if (types.length === 0) return;
    this.#types = new Set(kind === 'type' ? [...this.#types, ...types] : types);
    this.#tellsDropped = true;
    watchers.add(this.#watch);
    if (kind === 'type' && buffered) performance.getEntriesByType(types[0]).forEach(this.#watch);
  }

  disconnect() {
    watchers.delete(this.#watch);
    this.#types.clear();
    this.#entries = [];
  }

  takeRecords() {
    return this.#entries.splice(0);
  }
}

defineInterface(PerformanceObserver);

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
