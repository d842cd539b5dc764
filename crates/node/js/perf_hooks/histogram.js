'use strict';
// Histograms. As in HdrHistogram, which Node uses, a value is counted in a range that keeps some significant figures.

const { now } = require('#web/runtime.native');
const { codedError, invalidArgType, outOfRange } = require('../internal/errors.js');
const { validateInteger, validateNumber, validateObject } = require('../internal/validate.js');
const { absentFunctions } = require('../modules/absent.js');
const timers = require('../timers.native');

const LARGEST_INT64 = 2n ** 63n - 1n;
const OWN = Symbol('made by perf_hooks');

class Counts {
  /** By the lowest value of each range. @type {Map<number, number>} */
  byValue = new Map();
  count = 0;
  exceeds = 0;
  /** @type {number | undefined} In nanoseconds. */
  lastTime;
  /** @type {number | undefined} The loop's monitor, while that takes samples for it. */
  monitor;

  /** @param {number} lowest @param {number} highest @param {number} figures */
  constructor(lowest, highest, figures) {
    this.unitBits = Math.floor(Math.log2(lowest));
    this.figureBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.highest = highest;
  }

  /** @param {number} value */
  widthAt(value) {
    return 2 ** Math.max(this.unitBits, value.toString(2).length - this.figureBits);
  }

  /** @param {number} value */
  record(value, times = 1) {
    if (value > this.highest) return void (this.exceeds += times);
    const start = value - (value % this.widthAt(value));
    this.byValue.set(start, (this.byValue.get(start) ?? 0) + times);
    this.count += times;
  }

  /** @param {boolean} resets */
  takeSamples(resets) {
    if (this.monitor === undefined) return this;
    for (const [delay, times] of timers.takeDelays(this.monitor, resets)) this.record(delay, times);
    return this;
  }

  recordDelta() {
    const time = Math.round(now() * 1e6);
    if (this.lastTime !== undefined && time > this.lastTime) this.record(time - this.lastTime);
    this.lastTime = time;
  }

  sorted() {
    return [...this.byValue].sort(([one], [other]) => one - other);
  }

  /** The start of the range that has the value of this rank. @param {number} rank From 1. */
  startAt(rank) {
    return this.sorted().find(([, count]) => (rank -= count) <= 0)?.[0] ?? 0;
  }

  /** @param {number} rank */
  endAt(rank) {
    const start = this.startAt(rank);
    return this.count === 0 ? 0 : start + this.widthAt(start) - 1;
  }

  /** @param {(value: number) => number} measure Of the middle of a range. */
  average(measure) {
    const weighed = ([start, count] = [0, 0]) => measure(start + Math.floor(this.widthAt(start) / 2)) * count;
    return this.sorted().reduce((sum, range) => sum + weighed(range), 0) / this.count;
  }

  /** Each step halves the distance to 100. */
  percentiles() {
    const found = new Map();
    for (let percent = 0, seen = 0, ranges = this.sorted(); seen < this.count;) {
      const [start, count] = ranges.shift() ?? [0, 0];
      seen += count;
      do {
        if (percent > (100 * seen) / this.count) break;
        found.set(percent, start);
        percent += (100 - percent) / 2;
      } while (seen < this.count);
    }
    return found.set(100, this.startAt(this.count));
  }
}

/** @type {(histogram: Histogram) => Counts} */
let countsOf;

class Histogram {
  #stored;

  static {
    countsOf = (histogram) => histogram.#counts;
  }

  /** @param {symbol} key @param {Counts} counts */
  constructor(key, counts) {
    if (key !== OWN) throw codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
    this.#stored = counts;
  }

  get #counts() {
    return this.#stored.takeSamples(false);
  }

  get count() {
    return this.#counts.count;
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get exceeds() {
    return this.#counts.exceeds;
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return this.count === 0 ? LARGEST_INT64 : BigInt(this.#counts.startAt(1));
  }

  get max() {
    return this.#counts.endAt(this.count);
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get mean() {
    return this.#counts.average((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#counts.average((value) => (value - mean) ** 2));
  }

  /** @param {number} percent */
  percentile(percent) {
    validateNumber(percent, 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    return this.#counts.endAt(Math.max(Math.round((percent / 100) * this.count), 1));
  }

  /** @param {number} percent */
  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  get percentiles() {
    return this.#counts.percentiles();
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  reset() {
    Object.assign(this.#stored.takeSamples(true), { byValue: new Map(), count: 0, exceeds: 0, lastTime: undefined });
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }
}

const STATISTICS = `burnRate ccdf cdf cliffsD cohensD countAt export ksTest linearBuckets logBuckets mannWhitneyTest meanCI
  percentileCI percentilesAt qrde recordCorrected subtract welchTest`;
for (const [name, value] of Object.entries(absentFunctions('perf_hooks', STATISTICS.split(/\s+/))))
  Object.defineProperty(Histogram.prototype, name, { value, writable: true, configurable: true });

class RecordableHistogram extends Histogram {
  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    countsOf(this).record(Number(value));
  }

  recordDelta() {
    countsOf(this).recordDelta();
  }

  /** @param {unknown} other */
  add(other) {
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    for (const [value, times] of countsOf(other).sorted()) countsOf(this).record(value, times);
  }
}

class ELDHistogram extends Histogram {
  #resolution;

  /** @param {symbol} key @param {number} resolution */
  constructor(key, resolution) {
    super(key, new Counts(1000, Number(LARGEST_INT64), 3));
    this.#resolution = resolution;
  }

  enable() {
    const counts = countsOf(this);
    if (counts.monitor !== undefined) return false;
    counts.monitor = timers.startDelayMonitor(this.#resolution);
    return true;
  }

  disable() {
    const counts = countsOf(this);
    if (counts.monitor === undefined) return false;
    timers.stopDelayMonitor(counts.monitor);
    counts.monitor = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @param {{ lowest?: number | bigint, highest?: number | bigint, figures?: number }} [options] */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest !== 'bigint') validateInteger(lowest, 'options.lowest', 1);
  validateInteger(
    typeof highest === 'bigint' ? Number.MAX_SAFE_INTEGER : highest,
    'options.highest',
    2 * Number(lowest),
  );
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(OWN, new Counts(Number(lowest), Number(highest), figures));
}

/** @param {{ resolution?: number }} [options] */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(OWN, resolution);
}

module.exports = { RecordableHistogram, createHistogram, monitorEventLoopDelay };
