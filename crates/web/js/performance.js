'use strict';
// The virtual clock as `performance`, with marks and measures: https://w3c.github.io/user-timing/

const { EventTarget, defineEventHandlers } = require('./events.js');
const host = require('./host.js');
const { now, timeOrigin } = require('./runtime.native');
const { defineInterface, domException, isObject, requireArguments, toDictionary, typeError } = require('./webidl.js');

/** The attributes of a page's `performance.timing`, which a measure takes for marks. */
const PAGE_STEP =
  /^(navigationStart|(unloadEvent|redirect|domainLookup|connect|response|domContentLoadedEvent|loadEvent)(Start|End)|(fetch|secureConnection|request)Start|dom(Loading|Interactive|Complete))$/;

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

/** @param {unknown} value @param {string} member @param {string} ifNegative */
function toTime(value, member, ifNegative) {
  const time = Number(value);
  if (!Number.isFinite(time)) throw typeError(member, 'The provided double value is non-finite.');
  if (time < 0) throw typeError(member, ifNegative, 'ERR_PERFORMANCE_INVALID_TIMESTAMP');
  return time;
}

class PerformanceMark extends PerformanceEntry {
  /** @param {string} name @param {{ startTime?: number, detail?: unknown }} [options] */
  constructor(name, options = undefined, member = 'PerformanceMark') {
    requireArguments(arguments.length, 1, member);
    const { detail, startTime } = toDictionary(options, member);
    const time =
      startTime === undefined ? now() : toTime(startTime, member, `'${name}' cannot have a negative start time.`);
    if (host.hasDocument && PAGE_STEP.test(name)) {
      const problem = `'${name}' is part of the PerformanceTiming interface, and cannot be used as a mark name.`;
      throw domException(member, problem, 'SyntaxError');
    }
    super(name, 'mark', time, 0, detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceObserverEntryList {
  #entries;

  /** @param {PerformanceEntry[]} entries */
  constructor(entries) {
    this.#entries = entries.toSorted((first, second) => first.startTime - second.startTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.#entries.filter((entry) => entry.entryType === `${type}`);
  }

  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type) {
    return (type ? this.getEntriesByType(type) : this.#entries).filter((entry) => entry.name === `${name}`);
  }
}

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
function find(type, name) {
  /** @type {PerformanceEntry[]} */
  const ofLoading = (type !== 'mark' && type !== 'measure' && host.loadingTimeline?.().entries()) || [];
  return [...ofLoading, ...entries].filter(matching(type, name)).sort((a, b) => a.startTime - b.startTime);
}

/** @param {string} type @param {string | undefined} name */
function clear(type, name) {
  const isCleared = matching(type, name);
  entries = entries.filter((entry) => !isCleared(entry));
}

const MEASURE = 'Performance.measure';

/** @param {string | number | undefined} mark @param {string} name Of the measure. */
function timeOf(mark, name) {
  if (mark === undefined) return mark;
  if (typeof mark === 'number') return toTime(mark, MEASURE, `'${name}' cannot have a negative time stamp.`);
  const entry = entries.findLast(matching('mark', mark));
  if (entry) return entry.startTime;
  if (host.hasDocument && PAGE_STEP.test(mark)) {
    const time = host.loadingTimeline?.().timeOfStep(`${mark}`);
    if (time !== undefined) return time;
    const problem = `'${mark}' is empty: either the event hasn't happened yet, or it would provide cross-origin timing information.`;
    throw domException(MEASURE, problem, 'InvalidAccessError');
  }
  const problem = host.pickMessage(
    `The mark '${mark}' does not exist.`,
    `The "${mark}" performance mark has not been set`,
  );
  throw domException(MEASURE, problem, 'SyntaxError');
}

/** @param {MeasureOptions} options @param {unknown} endMark */
function checkMeasureOptions({ detail, duration, end, start }, endMark) {
  /** @param {string} problem */
  const invalid = (problem) =>
    typeError(
      MEASURE,
      `If a non-empty PerformanceMeasureOptions object was passed, ${problem}`,
      'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS',
    );
  if (start === undefined && end === undefined) {
    if (host.hasLaxMeasures || (detail === undefined && duration === undefined)) return;
    throw invalid("at least one of its 'start' or 'end' properties must be present.");
  }
  if (endMark !== undefined) throw invalid('|end_mark| must not be passed.');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw invalid("it must not have all of its 'start', 'duration', and 'end' properties defined");
  }
}

class Performance extends EventTarget {
  get timeOrigin() {
    return timeOrigin();
  }

  now() {
    return now();
  }

  /** @param {string} name @param {{ startTime?: number, detail?: unknown }} [options] */
  mark(name, options = undefined) {
    requireArguments(arguments.length, 1, 'Performance.mark');
    return record(new PerformanceMark(name, options, 'Performance.mark'));
  }

  /** @param {string} name @param {string | MeasureOptions} [startOrOptions] @param {string} [endMark] */
  measure(name, startOrOptions = undefined, endMark = undefined) {
    requireArguments(arguments.length, 1, MEASURE);
    /** @param {string | null | undefined} mark */
    const toMark = (mark) => (mark === undefined || host.hasLaxMeasures ? (mark ?? undefined) : `${mark}`);
    if (isObject(startOrOptions)) checkMeasureOptions(startOrOptions, endMark);
    const options = isObject(startOrOptions) ? startOrOptions : { start: toMark(startOrOptions ?? undefined) };
    const { duration, detail } = /** @type {MeasureOptions} */ (options);
    let start = timeOf(options.start, name);
    const end =
      timeOf(toMark(endMark) ?? /** @type {MeasureOptions} */ (options).end, name) ??
      (start !== undefined && duration !== undefined ? start + duration : now());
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
    const { timing, navigation } = (host.hasDocument && host.loadingTimeline?.()) || {};
    return { timeOrigin: this.timeOrigin, ...(timing && { timing, navigation }) };
  }
}

if (host.marksResources) {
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

/** @param {string[]} names @param {() => object} load */
function defineMembers(names, load) {
  for (const name of names)
    require('./globals.js').defineLazy(Performance.prototype, name, () => Reflect.get(load(), name));
}

if (host.performanceMembers) defineMembers(['eventLoopUtilization', 'nodeTiming', 'timerify'], host.performanceMembers);
if (host.loadingTimeline) {
  for (const Class of [
    Performance,
    PerformanceEntry,
    PerformanceMark,
    PerformanceMeasure,
    PerformanceObserverEntryList,
  ])
    defineInterface(Class);
  defineEventHandlers(Performance.prototype, ['resourcetimingbufferfull']);
  const ofPage = host.hasDocument ? ['timing', 'navigation'] : [];
  defineMembers(['clearResourceTimings', 'setResourceTimingBufferSize', ...ofPage], host.loadingTimeline);
}

module.exports = {
  performance: new Performance(),
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserverEntryList,
  watchers,
};
