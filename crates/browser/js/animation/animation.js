'use strict';
// https://drafts.csswg.org/web-animations-1/#the-animation-interface

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { defineInterface, internal, requireInternal, typeError } = require('#web/webidl.js');
const { domError, illegalInvocation } = require('../base/idl.js');
const { animationTime } = require('../rendering.native');
const { isRendered } = require('../style/cascade.native');
const { updateStyle } = require('../style/update.js');
const { wrap } = require('../tree/wrappers.js');
const { clamp } = require('./blend.js');
const { findEffect, makeEffect, wrapEffect } = require('./keyframe-effect.js');
const { Playback } = require('./playback.js');
const { animationsOf, inCompositeOrder } = require('./timeline.js');

/** @type {WeakMap<object, number>} */
const timelineOrigins = new WeakMap();
/** @type {WeakMap<object, Playback>} */
const playbacks = new WeakMap();

class AnimationTimeline {
  #origin;

  /** @param {symbol} key @param {number} origin */
  constructor(key, origin) {
    requireInternal(key, 'AnimationTimeline');
    timelineOrigins.set(this, (this.#origin = origin));
  }

  get currentTime() {
    return animationTime() - this.#origin;
  }

  get duration() {
    return null;
  }
}

class DocumentTimeline extends AnimationTimeline {
  /** @param {{ originTime?: number }} [options] */
  constructor(options = undefined) {
    super(internal, toFinite(options?.originTime ?? 0, 'DocumentTimeline'));
  }
}

const pageTimeline = new DocumentTimeline();

/** @param {any} value @param {string} member */
function toFinite(value, member) {
  if (!Number.isFinite(+value)) throw typeError(member, 'The provided double value is non-finite.');
  return +value;
}

/** @param {object} animation For a CSS animation or transition, style is brought up to date first. */
function playbackOf(animation) {
  const playback = playbacks.get(animation) ?? illegalInvocation();
  if (playback.origin?.isOwned) updateStyle();
  return playback;
}

/** @param {object} animation */
const controlByScript = (animation) => Object.assign(playbackOf(animation), { isScripted: true });

/** @param {unknown} value @param {string} member */
function toEffect(value, member) {
  const effect = value === null ? null : findEffect(value);
  if (effect === undefined) throw typeError(member, "parameter 1 is not of type 'AnimationEffect'.");
  return effect;
}

class Animation extends EventTarget {
  #id = '';
  /** @type {object | null} */
  #timeline = pageTimeline;

  /** @param {any} [effect] @param {any} [timeline] */
  constructor(effect = null, timeline = pageTimeline) {
    super();
    const playback = effect === internal ? timeline : new Playback();
    playbacks.set(this, playback);
    playback.wrapper = this;
    if (effect === internal) return;
    this.#setTimeline(timeline);
    playback.setEffect(toEffect(effect, 'Animation'));
  }

  /** @param {object | null} timeline */
  #setTimeline(timeline) {
    const origin = timeline === null ? null : timelineOrigins.get(timeline);
    if (origin === undefined) throw typeError('Animation', "parameter 2 is not of type 'AnimationTimeline'.");
    [this.#timeline, playbackOf(this).timelineOrigin] = [timeline, origin];
  }

  get id() {
    return this.#id;
  }

  set id(id) {
    this.#id = `${id}`;
  }

  get effect() {
    return wrapEffect(playbackOf(this).effect);
  }

  set effect(effect) {
    playbackOf(this).setEffect(toEffect(effect, 'Animation.effect'));
  }

  get timeline() {
    return this.#timeline;
  }

  set timeline(timeline) {
    this.#setTimeline(timeline);
    playbackOf(this).update();
  }

  get startTime() {
    return playbackOf(this).startTime;
  }

  set startTime(time) {
    playbackOf(this).setStartTime(time === null ? null : toFinite(time, 'Animation.startTime'));
  }

  get currentTime() {
    const playback = playbackOf(this);
    playback.updateFinishedState();
    return playback.currentTime;
  }

  set currentTime(time) {
    const [playback, member] = [playbackOf(this), 'Animation.currentTime'];
    if (time !== null) playback.seek(toFinite(time, member));
    else if (playback.currentTime !== null)
      throw typeError(member, 'currentTime may not be changed from resolved to unresolved');
  }

  get playbackRate() {
    return playbackOf(this).rate;
  }

  set playbackRate(rate) {
    playbackOf(this).setRate(toFinite(rate, 'Animation.playbackRate'));
  }

  get overallProgress() {
    const { effect, currentTime, endTime } = playbackOf(this);
    if (!effect || currentTime === null) return null;
    return endTime === 0 ? Number(currentTime >= 0) : clamp(currentTime / endTime, 0, 1);
  }

  get playState() {
    return playbackOf(this).playState;
  }

  get replaceState() {
    return playbackOf(this).replaceState;
  }

  get pending() {
    return playbackOf(this).pending !== null;
  }

  get ready() {
    return playbackOf(this).ready.promise;
  }

  get finished() {
    return playbackOf(this).finished.promise;
  }

  play() {
    controlByScript(this).play();
  }

  pause() {
    controlByScript(this).pause();
  }

  reverse() {
    controlByScript(this).reverse();
  }

  finish() {
    playbackOf(this).finish();
  }

  cancel() {
    playbackOf(this).cancel();
  }

  /** @param {number} rate */
  updatePlaybackRate(rate) {
    playbackOf(this).updateRate(toFinite(rate, 'Animation.updatePlaybackRate'));
  }

  persist() {
    Object.assign(playbackOf(this), { replaceState: 'persisted' }).update();
  }

  commitStyles() {
    const playback = playbackOf(this);
    const { effect } = playback;
    if (!effect?.target) return;
    const stack = inCompositeOrder([...new Set([...animationsOf((element) => element === effect.target), playback])]);
    if (!isRendered(effect.target))
      throw domError('InvalidStateError', 'Animation.commitStyles', 'Target element is not rendered.');
    /** @type {Map<string, string>} */
    const values = new Map();
    for (const each of stack.slice(0, stack.indexOf(playback) + 1)) each.effect?.applyTo(values);
    const style = Reflect.get(wrap(effect.target), 'style');
    for (const property of effect.tracks().keys())
      if (values.has(property)) style.setProperty(property, values.get(property));
  }
}

class CSSAnimation extends Animation {
  /** @param {symbol} key @param {Playback} playback */
  constructor(key, playback) {
    requireInternal(key, 'CSSAnimation');
    super(key, playback);
  }

  get animationName() {
    return playbackOf(this).origin?.name;
  }
}

class CSSTransition extends Animation {
  /** @param {symbol} key @param {Playback} playback */
  constructor(key, playback) {
    requireInternal(key, 'CSSTransition');
    super(key, playback);
  }

  get transitionProperty() {
    return playbackOf(this).origin?.name;
  }
}

for (const Class of [AnimationTimeline, DocumentTimeline, Animation, CSSAnimation, CSSTransition])
  defineInterface(Class);
defineEventHandlers(Animation.prototype, ['finish', 'cancel', 'remove']);

/** @type {(element: number, keyframes: unknown, options: any) => Animation} */
function animate(element, keyframes, options) {
  const animation = new Animation(
    wrapEffect(makeEffect(element, keyframes, options, 'Element.animate')),
    options?.timeline,
  );
  if (options?.id !== undefined) animation.id = options.id;
  playbackOf(animation).play();
  return animation;
}

/** @param {(element: number) => boolean} isWanted */
function getAnimations(isWanted) {
  return animationsOf(isWanted).map(
    (each) => each.wrapper ?? new (each.origin?.kind === 'animation' ? CSSAnimation : CSSTransition)(internal, each),
  );
}

module.exports = {
  Animation,
  AnimationTimeline,
  CSSAnimation,
  CSSTransition,
  DocumentTimeline,
  animate,
  getAnimations,
  pageTimeline,
};
