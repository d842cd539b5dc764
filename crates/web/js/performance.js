'use strict';
// The virtual clock as `performance`, with marks and measures: https://w3c.github.io/user-timing/

const { EventTarget } = require('./events.js');
const { now, timeOrigin } = require('./runtime.native');

/** @typedef {{ detail?: unknown, start?: string | number, end?: string | number, duration?: number }} MeasureOptions */

class PerformanceEntry {
  /**
   * @param {string} name
   * @param {string} entryType
   * @param {number} startTime
   * @param {number} duration
   * @param {unknown} detail
   */
  constructor(name, entryType, startTime, duration, detail) {
    this.name = `${name}`;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail === undefined ? null : require('./structured-clone.js').structuredClone(detail);
  }

  toJSON() {
    return { ...this };
  }
}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {{ startTime?: number, detail?: unknown }} [options] */
  constructor(name, options) {
    super(name, 'mark', options?.startTime ?? now(), 0, options?.detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @type {PerformanceEntry[]} */
let entries = [];
/** Each is told of every new entry. @type {Set<(entry: PerformanceEntry) => void>} */
const watchers = new Set();

/** @param {PerformanceEntry} entry */
function record(entry) {
  entries.push(entry);
  for (const watch of watchers) watch(entry);
  return entry;
}

/** @param {string | undefined} type @param {string | undefined} name @returns {(entry: PerformanceEntry) => boolean} */
const matching = (type, name) => (entry) =>
  (type === undefined || entry.entryType === type) && (name === undefined || entry.name === `${name}`);

/** @param {string} [type] @param {string} [name] */
const find = (type, name) => entries.filter(matching(type, name)).sort((a, b) => a.startTime - b.startTime);

/** @param {string} type @param {string | undefined} name */
function clear(type, name) {
  const isCleared = matching(type, name);
  entries = entries.filter((entry) => !isCleared(entry));
}

/** @param {string | number | undefined} mark */
function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return mark;
  const entry = entries.findLast(matching('mark', mark));
  if (entry) return entry.startTime;
  const { DOMException } = require('./dom-exception.js');
  throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
}

class Performance extends EventTarget {
  get timeOrigin() {
    return timeOrigin();
  }

  now() {
    return now();
  }

  /** @param {string} name @param {{ startTime?: number, detail?: unknown }} [options] */
  mark(name, options) {
    return record(new PerformanceMark(name, options));
  }

  /** @param {string} name @param {string | MeasureOptions} [startOrOptions] @param {string} [endMark] */
  measure(name, startOrOptions, endMark) {
    const options = typeof startOrOptions === 'object' ? (startOrOptions ?? {}) : { start: startOrOptions };
    const { duration, detail } = options;
    let start = timeOf(options.start);
    const end =
      timeOf(endMark ?? options.end) ?? (start !== undefined && duration !== undefined ? start + duration : now());
    start ??= duration === undefined ? 0 : end - duration;
    return record(new PerformanceMeasure(name, 'measure', start, end - start, detail));
  }

  /** @param {string} [name] */
  clearMarks(name) {
    clear('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name) {
    clear('measure', name);
  }

  getEntries() {
    return find();
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return find(`${type}`);
  }

  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type) {
    return find(type, `${name}`);
  }

  toJSON() {
    return { timeOrigin: this.timeOrigin };
  }
}

if (require('./host.js').marksResources) {
  let bufferSize = 250;
  Object.assign(Performance.prototype, {
    /** @param {Parameters<typeof import('./resource-timing.js').resourceEntry>} args */
    markResourceTiming(...args) {
      const entry = require('./resource-timing.js').resourceEntry(...args);
      const isFull = find('resource').length >= bufferSize;
      record(entry);
      if (isFull) entries = entries.filter((each) => each !== entry);
      return entry;
    },
    /** @param {string} [name] */
    clearResourceTimings: (name) => clear('resource', name),
    /** @param {number} size */
    setResourceTimingBufferSize: (size) => void (bufferSize = size),
  });
}

const { performanceMembers } = require('./host.js');
for (const name of performanceMembers ? ['eventLoopUtilization', 'nodeTiming', 'timerify'] : []) {
  require('./globals.js').defineLazy(Performance.prototype, name, () =>
    Reflect.get(Object(performanceMembers?.()), name),
  );
}

module.exports = {
  performance: new Performance(),
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  watchers,
};
