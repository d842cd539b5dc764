'use strict';
// What an animation does to its element: https://drafts.csswg.org/web-animations-1/#keyframe-effects

const { baseValue, computeDeclaration } = require('../style/cascade.native');
const { LINEAR } = require('./easing.js');
const { add, interpolate } = require('./interpolation.js');
const { DEFAULT_TIMING, sampleTiming } = require('./timing.js');

/**
 * @import { Keyframe } from './keyframes.js'
 * @typedef {{ offset: number, value: string | null, easing: import('./easing.js').Easing, adds: boolean }} PropertyKeyframe
 *   A null value stands for the underlying value.
 */

class Effect {
  /** @type {import('./playback.js').Playback | null} */
  playback = null;
  /** @type {object | null} The KeyframeEffect, once a script has seen it. */
  wrapper = null;
  /** @type {string | null} */
  pseudoElement = null;
  composite = 'replace';
  /** Eases from the underlying value, for a property that has no keyframe at the start. */
  openingEasing = LINEAR;
  /** @type {Set<string>} The parts of its timing, and `frames`, that a script has set, and that CSS no longer sets. */
  overridden = new Set();

  /**
   * @param {number} target 0 for none
   * @param {Keyframe[]} frames
   * @param {Partial<import('./timing.js').Timing>} timing
   */
  constructor(target, frames, timing) {
    this.target = target;
    this.frames = frames;
    this.timing = { ...DEFAULT_TIMING, ...timing };
  }

  sample() {
    return sampleTiming(this.timing, this.playback?.currentTime ?? null, (this.playback?.rate ?? 1) < 0);
  }

  /** The computed keyframes of each longhand. Style must be clean. */
  tracks() {
    /** @type {Map<string, PropertyKeyframe[]>} */
    const tracks = new Map();
    if (!this.target || this.pseudoElement) return tracks;
    for (const { computedOffset: offset, easing, composite, values } of this.frames) {
      const adds = (composite === 'auto' ? this.composite : composite) !== 'replace';
      const longhands = new Map(values.flatMap(([name, value]) => computeDeclaration(this.target, name, value)));
      for (const [property, value] of longhands) {
        if (!tracks.has(property)) tracks.set(property, []);
        tracks.get(property)?.push({ offset, value, easing, adds });
      }
    }
    for (const stops of tracks.values()) {
      if (stops[0].offset !== 0) stops.unshift({ offset: 0, value: null, easing: this.openingEasing, adds: false });
      if (stops.at(-1)?.offset !== 1) stops.push({ offset: 1, value: null, easing: LINEAR, adds: false });
    }
    return tracks;
  }

  /** @param {Map<string, string>} values The element's values after the effects below this one in the stack. */
  applyTo(values) {
    const { progress } = this.sample();
    if (progress === null) return;
    for (const [property, stops] of this.tracks()) {
      values.set(
        property,
        valueAt(property, stops, progress, values.get(property) ?? baseValue(this.target, property)),
      );
    }
  }
}

/** @type {(property: string, stops: PropertyKeyframe[], progress: number, underlying: string) => string} */
function valueAt(property, stops, progress, underlying) {
  const reached = stops.findLastIndex(({ offset }) => offset <= progress);
  const index = Math.min(Math.max(reached, 0), stops.length - 2);
  const [start, end] = [stops[index], stops[index + 1]];
  const [from, to] = [start, end].map(({ value, adds }) =>
    value !== null && adds ? add(property, underlying, value) : (value ?? underlying),
  );
  if (start.offset === end.offset) return progress < 0 ? from : to;
  return interpolate(property, from, to, start.easing.at((progress - start.offset) / (end.offset - start.offset)));
}

module.exports = { Effect };
