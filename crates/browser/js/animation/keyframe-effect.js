'use strict';
// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface

const { defineInterface, internal, requireArguments, requireInternal, toDictionary } = require('#web/webidl.js');
const { domError, illegalInvocation, toKeyword } = require('../base/idl.js');
const { baseValue } = require('../style/cascade.native');
const { updateStyle } = require('../style/update.js');
const { elementArgument, wrapOrNull } = require('../tree/wrappers.js');
const { Effect } = require('./effect.js');
const { COMPOSITES, keyframe, readKeyframes, showKeyframe } = require('./keyframes.js');
const { activeDurationOf, durationOf, endTimeOf, readTiming } = require('./timing.js');

/** @type {WeakMap<object, Effect>} */
const effects = new WeakMap();

/** @param {object} wrapper For a CSS animation or transition, style is brought up to date first. */
function effectOf(wrapper) {
  const effect = effects.get(wrapper) ?? illegalInvocation();
  if (effect.playback?.origin) updateStyle();
  return effect;
}

/** @param {object} wrapper @param {Partial<Effect>} fields */
function change(wrapper, fields) {
  Object.assign(effectOf(wrapper), fields).playback?.update();
}

/** @param {unknown} value @param {string} member */
function toPseudoElement(value, member) {
  if (value === null) return null;
  const name = `${value}`.replace(/^:(?=before$|after$)/, '::');
  if (!/^::[a-z-]+(\(.*\))?$/.test(name))
    throw domError('SyntaxError', member, 'A valid pseudo-selector must be null or start with ::.');
  return name;
}

/** @type {(target: number, keyframes: unknown, options: any, member: string) => Effect} */
function makeEffect(target, keyframes, options, member) {
  const timing = readTiming(options, member);
  const effect = new Effect(target, readKeyframes(keyframes, member), timing);
  effect.composite = toKeyword(options?.composite ?? 'replace', COMPOSITES, 'CompositeOperation', member);
  effect.pseudoElement = toPseudoElement(options?.pseudoElement ?? null, member);
  return effect;
}

class AnimationEffect {
  /** @param {symbol} key @param {Effect} effect */
  constructor(key, effect) {
    requireInternal(key, 'AnimationEffect');
    effects.set(this, effect);
    effect.wrapper = this;
  }

  getTiming() {
    const { timing } = effectOf(this);
    return { ...timing, easing: timing.easing.text };
  }

  getComputedTiming() {
    const effect = effectOf(this);
    const { timing } = effect;
    const { iteration, progress } = effect.sample();
    return {
      ...timing,
      duration: durationOf(timing),
      easing: timing.easing.text,
      fill: timing.fill === 'auto' ? 'none' : timing.fill,
      activeDuration: activeDurationOf(timing),
      currentIteration: iteration,
      endTime: endTimeOf(timing),
      localTime: effect.playback?.currentTime ?? null,
      progress,
    };
  }

  /** @param {object} [options] */
  updateTiming(options = undefined) {
    const member = 'AnimationEffect.updateTiming';
    const [effect, given] = [effectOf(this), readTiming(toDictionary(options, member), member)];
    for (const key of Object.keys(given)) effect.overridden.add(key);
    change(this, { timing: { ...effect.timing, ...given } });
  }
}

class KeyframeEffect extends AnimationEffect {
  /** @param {any} target @param {any} [keyframes] @param {any} [options] */
  constructor(target, keyframes = undefined, options = undefined) {
    const source = effects.get(target);
    let effect = target === internal ? keyframes : null;
    if (source) {
      const { composite, pseudoElement } = source;
      effect = Object.assign(new Effect(source.target, source.frames, source.timing), { composite, pseudoElement });
    } else if (!effect) {
      requireArguments(arguments.length, 2, 'KeyframeEffect');
      const element = target === null ? 0 : elementArgument(target, 'KeyframeEffect');
      effect = makeEffect(element, keyframes, options, 'KeyframeEffect');
    }
    super(internal, effect);
  }

  get target() {
    return wrapOrNull(effectOf(this).target);
  }

  set target(element) {
    change(this, { target: element === null ? 0 : elementArgument(element, 'KeyframeEffect.target') });
  }

  get pseudoElement() {
    return effectOf(this).pseudoElement;
  }

  set pseudoElement(name) {
    change(this, { pseudoElement: toPseudoElement(name, 'KeyframeEffect.pseudoElement') });
  }

  get composite() {
    return effectOf(this).composite;
  }

  set composite(operation) {
    if (COMPOSITES.includes(`${operation}`)) change(this, { composite: `${operation}` });
  }

  getKeyframes() {
    const effect = effectOf(this);
    const isFromRule = effect.playback?.origin?.kind === 'animation' && !effect.overridden.has('frames');
    return (isFromRule ? computedFrames(effect) : effect.frames).map(showKeyframe);
  }

  /** @param {unknown} keyframes */
  setKeyframes(keyframes) {
    change(this, { frames: readKeyframes(keyframes, 'KeyframeEffect.setKeyframes') });
    effectOf(this).overridden.add('frames');
  }
}

/** @param {Effect} effect A `@keyframes` rule shows as computed longhands, with its implicit first and last frames. */
function computedFrames(effect) {
  /** @type {Map<string, import('./keyframes.js').Keyframe>} */
  const frames = new Map();
  for (const [property, stops] of effect.tracks()) {
    for (const { offset, value, easing } of stops) {
      const [composite, own] = value === null ? ['replace', effect.openingEasing] : ['auto', easing];
      const frame = frames.get(`${offset} ${composite}`) ?? keyframe(offset, [], own, composite);
      frame.values.push([property, value ?? baseValue(effect.target, property)]);
      frames.set(`${offset} ${composite}`, frame);
    }
  }
  return Array.from(frames.values()).sort((a, b) => a.computedOffset - b.computedOffset);
}

/** @param {Effect | null} effect */
const wrapEffect = (effect) => effect && (effect.wrapper ?? new KeyframeEffect(internal, effect));
/** @param {any} value */
const findEffect = (value) => effects.get(value);

defineInterface(AnimationEffect);
defineInterface(KeyframeEffect);

module.exports = { AnimationEffect, KeyframeEffect, findEffect, makeEffect, wrapEffect };
