'use strict';
// The playback position of a media element, which follows the page's clock.

const { now } = require('#web/runtime.native');
const { shared } = require('../base/shared.js');
const { cancelTimer, delayTask } = require('../tasks.native');
const { isMoreToCome } = require('./media.native');

/** How often Chromium fires `timeupdate`. */
const TICK_MS = 250;
/** A medium that never ends, such as a video in a loop, keeps a page going for this many ticks once nothing else does. */
const MAX_TICKS_ALONE = 40;

const timers = shared('media timers', () => ({ count: 0 }));

class MediaClock {
  /** In seconds, as the position is. */
  duration = NaN;
  /** @type {number[][]} */
  #played = [];
  #position = 0;
  #since = 0;
  #rate = 0;
  #timer = 0;
  #ticksAlone = 0;
  #listener;

  /** @param {{ tick: () => void, end: () => void, loops: () => boolean }} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  get position() {
    if (this.#rate === 0) return this.#position;
    const elapsed = ((now() - this.#since) / 1000) * this.#rate;
    return Math.min(Math.round((this.#position + elapsed) * 1e6) / 1e6, this.duration);
  }

  get played() {
    return [...this.#played, [this.#position, this.position]].filter(([start, end]) => end > start);
  }

  /** @param {number} rate 0 to stand still. @param {number} [position] */
  set(rate, position = undefined) {
    if (rate === this.#rate && position === undefined) return;
    const reached = this.position;
    if (reached > this.#position) this.#played.push([this.#position, reached]);
    [this.#position, this.#rate, this.#since] = [position ?? reached, rate, rate && now()];
    this.#stopTimer();
    if (rate) this.#startTimer();
  }

  reset() {
    this.set(0, 0);
    [this.duration, this.#played, this.#ticksAlone] = [NaN, [], 0];
  }

  #stopTimer() {
    if (!this.#timer) return;
    cancelTimer(this.#timer);
    this.#timer = 0;
    timers.count--;
  }

  #startTimer() {
    const left = Math.ceil(((this.duration - this.position) / this.#rate) * 1000);
    this.#timer = delayTask('media-element', () => this.#tick(left <= TICK_MS), Math.min(left, TICK_MS));
    timers.count++;
  }

  /** @param {boolean} isLast */
  #tick(isLast) {
    this.#stopTimer();
    const isEndless = this.#listener.loops() || this.duration === Infinity;
    this.#ticksAlone = isEndless && !isMoreToCome(timers.count) ? this.#ticksAlone + 1 : 0;
    if (this.#ticksAlone > MAX_TICKS_ALONE) return;
    if (!isLast) {
      this.#startTimer();
      return this.#listener.tick();
    }
    this.#played.push([this.#position, this.duration]);
    [this.#position, this.#rate] = [this.duration, 0];
    this.#listener.end();
  }
}

module.exports = { MediaClock };
