'use strict';
// What Node adds to `performance`: the times of the loop, and the timing of functions.

const { apply } = require('#web/intrinsics.js');
const { PerformanceEntry, watchers } = require('#web/performance.js');
const { now } = require('#web/runtime.native');
const { invalidArgType } = require('../internal/errors.js');
const { validateFunction, validateObject } = require('../internal/validate.js');
const { loopTimes } = require('../timers.native');

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/** @param {Utilization} [first] @param {Utilization} [second] @returns {Utilization} */
function eventLoopUtilization(first, second) {
  const [start, idleSoFar] = loopTimes();
  if (start < 0) return { idle: 0, active: 0, utilization: 0 };
  const [end, since] =
    first && second ? [first, second] : [{ idle: idleSoFar, active: now() - start - idleSoFar }, first];
  const [idle, active] = [end.idle - (since?.idle ?? 0), end.active - (since?.active ?? 0)];
  return { idle, active, utilization: active / (idle + active) };
}

/** The simulated process takes no time to start. */
const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  nodeStart: 0,
  v8Start: 0,
  bootstrapComplete: 0,
  environment: 0,
  get loopStart() {
    return loopTimes()[0];
  },
  loopExit: -1,
  get idleTime() {
    return loopTimes()[1];
  },
};

/** @param {Function} timed @param {{ histogram?: any }} [options] */
function timerify(timed, options = {}) {
  validateFunction(timed, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && !(histogram instanceof require('./histogram.js').RecordableHistogram))
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  /** @this {unknown} @param {unknown[]} args */
  function timerified(...args) {
    const start = now();
    const report = () => {
      const entry = new PerformanceEntry(timed.name, 'function', start, now() - start, undefined);
      histogram?.record(Math.max(Math.ceil(entry.duration * 1e6), 1));
      Object.assign(entry, { detail: args }, args);
      for (const watch of watchers) watch(entry);
    };
    const result = new.target ? Reflect.construct(timed, args, timed) : apply(timed, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(report);
    report();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: timed.length },
    name: { value: `timerified ${timed.name}` },
  });
}

module.exports = { eventLoopUtilization, nodeTiming, timerify };
