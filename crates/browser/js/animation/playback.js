'use strict';
// The state of one animation: https://drafts.csswg.org/web-animations-1/#animations

const { promiseThen, withResolvers } = require('#web/intrinsics.js');
const { queueMicrotask } = require('#web/runtime.native');
const { domError, domException } = require('../base/idl.js');
const { animationTime } = require('../rendering.native');
const { queueTask } = require('../tasks.native');
const { queuePlaybackEvent } = require('./events.js');
const { noteChange } = require('./timeline.js');
const { endTimeOf } = require('./timing.js');

/**
 * What ties an animation to the style that made it.
 * @typedef {object} CssOrigin
 * @property {'transition' | 'animation'} kind
 * @property {number} element
 * @property {string} name Of the property, or of the keyframes.
 * @property {number} position Its place among the animations or transitions of its element.
 * @property {boolean} isOwned False once the element's style no longer names it.
 * @property {{ phase: import('./timing.js').Phase, iteration: number | null, time: number }} reported
 */

/** The `ready` or `finished` promise of an Animation. The promise is made only when a script reads it. */
class LazyPromise {
  /** @type {PromiseWithResolvers<object> | undefined} */
  #resolvers;
  #playback;
  isReached = false;

  /** @param {Playback} playback */
  constructor(playback) {
    this.#playback = playback;
  }

  get promise() {
    this.#resolvers ??= withResolvers();
    if (this.isReached) this.reach();
    return this.#resolvers.promise;
  }

  get isAwaited() {
    return this.#resolvers !== undefined;
  }

  reach(inTask = false) {
    this.isReached = true;
    if (inTask && this.isAwaited) queueTask('dom-manipulation', () => this.reach());
    else if (this.#playback.wrapper) this.#resolvers?.resolve(this.#playback.wrapper);
    return this;
  }

  abort() {
    if (!this.#resolvers || this.isReached) return;
    this.#resolvers.reject(domException('AbortError', 'The user aborted a request.'));
    promiseThen(this.#resolvers.promise, null, Boolean);
  }
}

/** @param {string} member */
const endlessReverse = (member) =>
  domError('InvalidStateError', member, 'Cannot play reversed Animation with infinite target effect end.');

let made = 0;

class Playback {
  serial = ++made;
  /** @type {object | null} The Animation, once a script has seen it. */
  wrapper = null;
  /** @type {CssOrigin | null} */
  origin = null;
  /** @type {import('./effect.js').Effect | null} */
  effect = null;
  /** @type {number | null} The origin of its timeline, if it has one. */
  timelineOrigin = 0;
  /** @type {number | null} */
  startTime = null;
  /** @type {number | null} */
  holdTime = null;
  rate = 1;
  /** @type {number | null} */
  pendingRate = null;
  /** @type {'play' | 'pause' | null} The pending task, which runs at the end of a frame. */
  pending = null;
  replaceState = 'active';
  /** A script has played or paused it, so `animation-play-state` no longer does. */
  isScripted = false;
  ready = new LazyPromise(this).reach();
  finished = new LazyPromise(this);
  /** @type {number | null} */
  #previousTime = null;
  #isFinishQueued = false;

  get timelineTime() {
    return this.timelineOrigin === null ? null : animationTime() - this.timelineOrigin;
  }

  get currentTime() {
    return this.holdTime ?? this.#timeSinceStart;
  }

  /** @returns {number | null} to the microsecond, so that an animation ends in the frame that was set for its end */
  get #timeSinceStart() {
    const now = this.timelineTime;
    return now === null || this.startTime === null
      ? null
      : Math.round((now - this.startTime) * this.rate * 1000) / 1000;
  }

  get endTime() {
    return this.effect ? endTimeOf(this.effect.timing) : 0;
  }

  get playState() {
    const [time, rate] = [this.currentTime, this.pendingRate ?? this.rate];
    if (time === null && this.startTime === null && !this.pending) return 'idle';
    if (this.pending === 'pause' || (this.startTime === null && !this.pending)) return 'paused';
    return time !== null && (rate > 0 ? time >= this.endTime : rate < 0 && time <= 0) ? 'finished' : 'running';
  }

  /** @param {import('./effect.js').Effect | null} effect */
  setEffect(effect) {
    if (effect === this.effect) return;
    effect?.playback?.setEffect(null);
    if (this.effect) this.effect.playback = null;
    if (effect) effect.playback = this;
    this.effect = effect;
    this.update();
  }

  /** @param {number} time */
  seek(time) {
    this.#moveTo(time);
    if (this.pending === 'pause') {
      [this.holdTime, this.startTime] = [time, null];
      this.#becomeReady();
    }
    this.update(true);
  }

  /** @param {number | null} time */
  setStartTime(time) {
    const previous = this.currentTime;
    this.#applyPendingRate();
    this.startTime = time;
    if (time === null || this.rate !== 0) this.holdTime = time === null ? previous : null;
    if (this.pending) this.#becomeReady();
    this.update(true);
  }

  /** @param {number} rate */
  setRate(rate) {
    const previous = this.currentTime;
    [this.rate, this.pendingRate] = [rate, null];
    if (previous !== null) this.seek(previous);
  }

  /** @param {number} rate */
  updateRate(rate) {
    const [state, time] = [this.playState, this.#timeSinceStart];
    this.pendingRate = rate;
    if (this.pending) return;
    if (state === 'running') return this.play(false);
    this.#applyPendingRate();
    if (state === 'finished' && time !== null) this.#startFrom(time);
    this.update();
  }

  play(rewinds = true, member = 'Animation.play') {
    const [time, rate, end] = [this.currentTime, this.pendingRate ?? this.rate, this.endTime];
    const isOutside = time === null || (rate > 0 ? time < 0 || time >= end : rate < 0 && (time <= 0 || time > end));
    if (isOutside && (rewinds || time === null)) {
      if (rate < 0 && end === Infinity) throw endlessReverse(member);
      this.holdTime = rate < 0 ? end : 0;
    }
    if (this.holdTime !== null) this.startTime = null;
    else if (!this.pending && this.pendingRate === null) return;
    this.#await('play');
  }

  pause() {
    if (this.playState === 'paused') return;
    if (this.currentTime === null) {
      if (this.rate < 0 && this.endTime === Infinity) throw endlessReverse('Animation.pause');
      this.holdTime = this.rate < 0 ? this.endTime : 0;
    }
    this.#await('pause');
  }

  reverse() {
    const member = 'Animation.reverse';
    if (this.timelineOrigin === null)
      throw domError('InvalidStateError', member, 'Cannot reverse an animation with no active timeline');
    const original = this.pendingRate;
    this.pendingRate = 0 - (original ?? this.rate);
    try {
      this.play(true, member);
    } catch (error) {
      this.pendingRate = original;
      throw error;
    }
  }

  finish() {
    const rate = this.pendingRate ?? this.rate;
    if (rate === 0 || (rate > 0 && this.endTime === Infinity)) {
      const cause = rate === 0 ? 'a playbackRate of 0' : 'an infinite target effect end';
      throw domError('InvalidStateError', 'Animation.finish', `Cannot finish Animation with ${cause}.`);
    }
    this.#applyPendingRate();
    const limit = rate > 0 ? this.endTime : 0;
    this.#moveTo(limit);
    if (this.startTime === null) this.#startFrom(limit);
    if (this.pending && this.startTime !== null) {
      if (this.pending === 'pause') this.holdTime = null;
      this.#becomeReady();
    }
    this.update(true);
    this.#notifyFinish();
  }

  cancel() {
    if (this.playState === 'idle') return;
    if (this.pending) {
      this.ready.abort();
      this.ready = new LazyPromise(this);
      this.#becomeReady();
    }
    this.finished.abort();
    this.finished = new LazyPromise(this);
    queuePlaybackEvent(this, 'cancel', null);
    this.holdTime = this.startTime = null;
    this.update();
  }

  /** Carries out the play or pause that was waiting for a frame. Late in a frame, no script may run. */
  commit(isLateInFrame = false) {
    if (!this.pending || this.timelineOrigin === null) return;
    const time = this.currentTime ?? 0;
    this.#applyPendingRate();
    if (this.pending === 'play') this.#startFrom(time);
    else this.startTime = null;
    this.holdTime = this.pending === 'pause' || this.rate === 0 ? time : null;
    this.#becomeReady(isLateInFrame);
    this.updateFinishedState();
  }

  /** Call this after every change other than the passing of time. */
  update(didSeek = false) {
    this.updateFinishedState(didSeek);
    noteChange(this);
  }

  updateFinishedState(didSeek = false) {
    const [time, end] = [didSeek ? this.currentTime : this.#timeSinceStart, this.endTime];
    if (time !== null && this.startTime !== null && !this.pending) {
      if (this.rate > 0 && time >= end) {
        this.holdTime = didSeek ? time : Math.max(this.#previousTime ?? end, end);
      } else if (this.rate < 0 && time <= 0) {
        this.holdTime = didSeek ? time : Math.min(this.#previousTime ?? 0, 0);
      } else if (this.rate !== 0) {
        if (didSeek && this.holdTime !== null) this.#startFrom(this.holdTime);
        this.holdTime = null;
      }
    }
    this.#previousTime = this.currentTime;
    if (this.playState !== 'finished') {
      if (this.finished.isReached) this.finished = new LazyPromise(this);
    } else if (!this.finished.isReached && !this.#isFinishQueued) {
      this.#isFinishQueued = true;
      queueMicrotask(() => {
        this.#isFinishQueued = false;
        this.#notifyFinish();
      });
    }
  }

  #notifyFinish() {
    if (this.playState !== 'finished' || this.finished.isReached) return;
    this.commit();
    this.finished.reach();
    queuePlaybackEvent(this, 'finish', this.currentTime);
  }

  /** @param {'play' | 'pause'} task */
  #await(task) {
    if (!this.pending) this.ready = new LazyPromise(this);
    this.pending = task;
    this.update();
  }

  #becomeReady(inTask = false) {
    this.#applyPendingRate();
    this.pending = null;
    this.ready.reach(inTask);
  }

  #applyPendingRate() {
    [this.rate, this.pendingRate] = [this.pendingRate ?? this.rate, null];
  }

  /** @param {number} time */
  #moveTo(time) {
    if (this.holdTime !== null || this.startTime === null || this.rate === 0) this.holdTime = time;
    else this.#startFrom(time);
    this.#previousTime = null;
  }

  /** @param {number} time Sets the start time so that the animation is at this time now. */
  #startFrom(time) {
    const now = this.timelineTime;
    this.startTime = now === null || this.rate === 0 ? now : now - time / this.rate;
  }
}

module.exports = { Playback };
