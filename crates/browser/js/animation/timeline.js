'use strict';
// All the animations of the page: what a frame does with them, and what they do to style.

const { hasListeners } = require('#web/events.js');
const { checkpoint } = require('#web/runtime.native');
const { shared } = require('../base/shared.js');
const { animationTime, framesAlone, setFrameAlarms } = require('../rendering.native');
const { isLayoutWatched } = require('../rendering/changes.js');
const { inEachFrame, requestFrame } = require('../rendering/update.js');
const { setAnimatedValues } = require('../style/cascade.native');
const { updateStyle } = require('../style/update.js');
const tree = require('../tree/tree.native');
const { wrap } = require('../tree/wrappers.js');
const { queueCssEvents, queuePlaybackEvent } = require('./events.js');
const { startPending } = require('./starting.js');
const { activeInterval, iterationEdges } = require('./timing.js');

/** @import { Playback } from './playback.js' */

/** An endless animation, such as a spinner, keeps a page going for this many frames once nothing else does. */
const MAX_FRAMES_ALONE = 100;
const PAINT_ONLY = /color$|shadow$|filter$|^(opacity|visibility|background|outline|fill|stroke|z-index)/;

/** @type {Set<Playback>} The animations that are in effect, may yet be, or have an event to send. */
const live = new Set();
/** @type {Map<object, number[]>} For each window, the times at which its animations need a frame. */
const alarms = shared('frame alarms', () => new Map());
/** @type {Set<number>} The elements that have animated values. */
let animated = new Set();
/** @type {number | null} When the animated values were last sampled. Null if an animation has changed since. */
let sampledAt = null;

/** @param {Playback} playback */
function noteChange(playback) {
  if (live.size === 0) {
    inEachFrame('clock', advance);
    inEachFrame('starts', () => startPending(inCompositeOrder()));
    inEachFrame('painted', planFrames);
    require('./css.js').watchStyle();
  }
  live.add(playback);
  sampledAt = null;
  requestFrame();
}

/** Transitions, then CSS animations, each in the order of their elements, and then the rest by age. */
function inCompositeOrder(playbacks = Array.from(live)) {
  /** @param {Playback} playback */
  const rank = ({ origin }) => (origin?.isOwned ? Number(origin.kind === 'animation') : 2);
  return playbacks.sort((a, b) => {
    if (!a.origin || !b.origin || rank(a) !== rank(b) || rank(a) === 2) return rank(a) - rank(b) || a.serial - b.serial;
    const [first, second] = [a.origin, b.origin];
    if (first.element !== second.element) return comesFirst(first.element, second.element) ? -1 : 1;
    return first.position - second.position || (first.name < second.name ? -1 : 1);
  });
}

/** @param {number} first @param {number} second */
function comesFirst(first, second) {
  const [a, b] = [tree.inclusiveAncestors(first).reverse(), tree.inclusiveAncestors(second).reverse()];
  const fork = a.findIndex((node, depth) => node !== b[depth]);
  if (fork <= 0 || fork === b.length) return fork === 0 ? a[0] < b[0] : fork < 0;
  const siblings = tree.children(a[fork - 1]);
  return siblings.indexOf(a[fork]) < siblings.indexOf(b[fork]);
}

/** @param {Playback} playback Whether it is current or in effect. */
function isRelevant({ effect, rate, replaceState }) {
  if (!effect || replaceState === 'removed') return false;
  const { phase, progress } = effect.sample();
  return progress !== null || (phase === 'before' && rate > 0) || (phase === 'after' && rate < 0);
}

/** @param {(element: number) => boolean} isWanted */
function animationsOf(isWanted) {
  updateStyle();
  const isListed = (/** @type {Playback} */ each) => !!each.effect?.target && isWanted(each.effect.target);
  return inCompositeOrder(Array.from(live).filter((each) => isListed(each) && isRelevant(each)));
}

/** @param {boolean} hasStyleChanged */
function applyAnimatedValues(hasStyleChanged) {
  if ((live.size === 0 && animated.size === 0) || (!hasStyleChanged && sampledAt === animationTime())) return;
  sampledAt = animationTime();
  /** @type {Map<number, Map<string, string>>} */
  const stacks = new Map();
  for (const { effect, replaceState } of inCompositeOrder()) {
    if (!effect?.target || replaceState === 'removed') continue;
    const values = stacks.get(effect.target) ?? new Map();
    effect.applyTo(values);
    if (values.size > 0) stacks.set(effect.target, values);
  }
  for (const element of animated) if (!stacks.has(element)) setAnimatedValues(element, []);
  for (const [element, values] of stacks) setAnimatedValues(element, Array.from(values));
  animated = new Set(stacks.keys());
}

/** https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events */
function advance() {
  const playbacks = inCompositeOrder();
  for (const playback of playbacks) {
    playback.updateFinishedState();
    queueCssEvents(playback);
  }
  checkpoint();
  removeReplaced(playbacks);
}

/** @param {Playback[]} playbacks Removes each finished animation whose properties later ones all override. */
function removeReplaced(playbacks) {
  const filling = playbacks.filter(
    (each) => !each.origin?.isOwned && each.playState === 'finished' && isRelevant(each),
  );
  if (filling.length < 2) return;
  /** @type {Set<string>} */
  const covered = new Set();
  const replaced = filling.reverse().filter(({ effect, replaceState }) => {
    const { size } = covered;
    for (const property of effect?.tracks().keys() ?? []) covered.add(`${effect?.target} ${property}`);
    return covered.size === size && replaceState === 'active';
  });
  for (const playback of replaced.reverse()) {
    playback.replaceState = 'removed';
    sampledAt = null;
    queuePlaybackEvent(playback, 'remove', playback.currentTime);
  }
}

/** Asks for the next frame in which any animation has an event to fire, or moves where an observer can see it. */
function planFrames() {
  for (const playback of live) {
    const { origin, playState } = playback;
    const hasEvent =
      origin !== null && origin.reported.phase !== (playback.effect?.sample().phase ?? origin.reported.phase);
    if (hasEvent || isSeenMoving(playback)) requestFrame();
    else if (playState !== 'running' && !playback.pending && !isRelevant(playback)) live.delete(playback);
  }
  alarms.set(live, Array.from(live).flatMap(nextEventTime));
  setFrameAlarms(Array.from(alarms.values()).flat());
}

/** @param {Playback} playback */
const hasHadLastFrame = (playback) => playback.endTime === Infinity && framesAlone() >= MAX_FRAMES_ALONE;

/** @param {Playback} playback Whether an observer could see it change from one frame to the next. */
function isSeenMoving(playback) {
  const { effect, playState, rate } = playback;
  if (!isLayoutWatched() || playState !== 'running' || rate === 0 || effect?.sample().phase !== 'active') return false;
  const moves = effect.frames.some(({ values }) => values.some(([property]) => !PAINT_ONLY.test(property)));
  return moves && !hasHadLastFrame(playback);
}

/** @param {number} element */
function hasIterationListener(element) {
  const path = [globalThis, ...tree.inclusiveAncestors(element).map(wrap)];
  return path.some((target) => hasListeners(target, 'animationiteration'));
}

/** @param {Playback} playback @returns {number[]} when it next starts, repeats or ends, if it will */
function nextEventTime(playback) {
  const { effect, origin, rate, startTime, currentTime, timelineOrigin } = playback;
  if (playback.playState !== 'running' || startTime === null || currentTime === null || timelineOrigin === null)
    return [];
  const edges = [0, playback.endTime, ...(effect ? activeInterval(effect.timing) : [])];
  // While other tasks still run, one of them may add a listener.
  if (effect && origin?.kind === 'animation' && !hasHadLastFrame(playback)) {
    if (framesAlone() === 0 || hasIterationListener(origin.element))
      edges.push(...iterationEdges(effect.timing, currentTime));
  }
  const ahead = edges.filter((edge) => (edge - currentTime) * rate > 0);
  const soonest = Math.min(...ahead.map((edge) => timelineOrigin + startTime + edge / rate));
  return Number.isFinite(soonest) ? [soonest] : [];
}

module.exports = { animationsOf, applyAnimatedValues, inCompositeOrder, noteChange };
