'use strict';
// From an animation's time to the progress of its effect: https://drafts.csswg.org/web-animations-1/#timing-model

const { isObject, typeError } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const { clamp } = require('./blend.js');
const { LINEAR, parseEasing } = require('./easing.js');

/**
 * @typedef {object} Timing
 * @property {number} delay
 * @property {string} direction
 * @property {number | 'auto'} duration
 * @property {import('./easing.js').Easing} easing
 * @property {number} endDelay
 * @property {string} fill
 * @property {number} iterationStart
 * @property {number} iterations
 *
 * @typedef {'idle' | 'before' | 'active' | 'after'} Phase
 * @typedef {{ phase: Phase, iteration: number | null, progress: number | null }} Sample
 */

const DIRECTIONS = ['normal', 'reverse', 'alternate', 'alternate-reverse'];
const FILLS = ['none', 'forwards', 'backwards', 'both', 'auto'];

/** @type {Timing} */
const DEFAULT_TIMING = {
  delay: 0,
  direction: 'normal',
  duration: 'auto',
  easing: LINEAR,
  endDelay: 0,
  fill: 'auto',
  iterationStart: 0,
  iterations: 1,
};

/** @param {unknown} value @param {string} member */
function toEasing(value, member) {
  const easing = parseEasing(`${value}`);
  if (!easing) throw typeError(member, `'${value}' is not a valid value for easing`);
  return easing;
}

/**
 * @param {any} options A duration, or a dictionary.
 * @param {string} member
 * @returns {Partial<Timing>} only the members that are given
 */
function readTiming(options, member) {
  /** @param {string} name @param {any} value */
  const finite = (name, value) => {
    if (!Number.isFinite(+value)) throw typeError(member, `${name} must be a finite number.`);
    return +value;
  };
  /** @param {string} name @param {any} value */
  const notNegative = (name, value) => {
    if (!(+value >= 0)) throw typeError(member, `${name} must be non-negative.`);
    return +value;
  };
  /** @type {Record<string, (name: string, value: any) => unknown>} */
  const readers = {
    delay: finite,
    direction: (_, value) => toKeyword(value, DIRECTIONS, 'PlaybackDirection', member),
    duration(_, value) {
      if (typeof value === 'number' ? value >= 0 : `${value}` === 'auto')
        return typeof value === 'number' ? value : 'auto';
      throw typeError(member, 'duration must be non-negative or auto.');
    },
    easing: (_, value) => toEasing(value, member),
    endDelay: finite,
    fill: (_, value) => toKeyword(value, FILLS, 'FillMode', member),
    iterationStart: (name, value) => notNegative(name, finite(name, value)),
    iterations: notNegative,
  };
  if (options === undefined || options === null) return {};
  /** @type {Record<string, any>[]} */
  const [given, timing] = [isObject(options) ? options : { duration: +options }, {}];
  for (const name in readers) {
    const value = given[name];
    if (value !== undefined) timing[name] = readers[name](name, value);
  }
  return timing;
}

/** @param {Timing} timing */
const durationOf = ({ duration }) => (duration === 'auto' ? 0 : duration);
/** @param {Timing} timing */
const activeDurationOf = (timing) => durationOf(timing) * timing.iterations || 0;
/** @param {Timing} timing */
const endTimeOf = (timing) => Math.max(timing.delay + activeDurationOf(timing) + timing.endDelay, 0);

/**
 * @param {Timing} timing
 * @returns {[start: number, end: number]}
 */
function activeInterval(timing) {
  const end = endTimeOf(timing);
  return [clamp(timing.delay, 0, end), clamp(timing.delay + activeDurationOf(timing), 0, end)];
}

/**
 * @param {Timing} timing
 * @param {number | null} time
 * @param {boolean} isBackwards
 * @returns {Sample}
 */
function sampleTiming(timing, time, isBackwards) {
  if (time === null) return { phase: 'idle', iteration: null, progress: null };
  const { delay, direction, fill, iterations, iterationStart } = timing;
  const [start, end] = activeInterval(timing);
  const isBefore = time < start || (isBackwards && time === start);
  const phase = isBefore ? 'before' : time > end || (!isBackwards && time === end) ? 'after' : 'active';
  if (phase !== 'active' && fill !== 'both' && fill !== (isBefore ? 'backwards' : 'forwards')) {
    return { phase, iteration: null, progress: null };
  }

  const [duration, activeDuration] = [durationOf(timing), activeDurationOf(timing)];
  const elapsed = Math.max(Math.min(time - delay, activeDuration), 0);
  const isOver = !isBefore && elapsed === activeDuration;
  const overall = iterationStart + (isOver ? iterations : duration === 0 ? 0 : elapsed / duration);
  const fraction = (overall === Infinity ? iterationStart : overall) % 1;
  const simple = fraction === 0 && isOver && iterations !== 0 ? 1 : fraction;
  const iteration = Math.floor(overall) - Number(simple === 1);
  const hasTurned = direction.startsWith('alternate') && iteration % 2 === 1;
  const isForwards = direction.endsWith('reverse') === hasTurned;
  const progress = timing.easing.at(isForwards ? simple : 1 - simple, phase === (isForwards ? 'before' : 'after'));
  return { phase, iteration, progress };
}

/**
 * The times around `time` at which one iteration gives way to another.
 * @param {Timing} timing
 * @param {number} time
 */
function iterationEdges(timing, time) {
  const [duration, [start, end]] = [durationOf(timing), activeInterval(timing)];
  const origin = timing.delay - timing.iterationStart * duration;
  const last = origin + Math.floor((time - origin) / duration) * duration;
  return [last - duration, last, last + duration].filter((edge) => edge > start && edge < end);
}

module.exports = {
  DEFAULT_TIMING,
  activeDurationOf,
  activeInterval,
  durationOf,
  endTimeOf,
  iterationEdges,
  readTiming,
  sampleTiming,
  toEasing,
};
