'use strict';
// https://drafts.csswg.org/css-transitions-1/#starting

const { baseValue, computeDeclaration } = require('../style/cascade.native');
const { splitList } = require('./blend.js');
const { cssTiming, disown, itemOf, playbackFor } = require('./css-origin.js');
const { Effect } = require('./effect.js');
const { interpolate, isInterpolable } = require('./interpolation.js');
const { isAnimatable, keyframe } = require('./keyframes.js');

/**
 * @typedef {object} Transition
 * @property {import('./playback.js').Playback} playback
 * @property {Effect} effect
 * @property {string} from
 * @property {string} to
 * @property {string} reversingStart The reversing-adjusted start value: a transition to it reverses this one.
 * @property {number} shortening The reversing shortening factor.
 */

/** @type {Map<number, Map<string, Transition>>} By element and property. */
const transitions = new Map();
/** Transitions that one change of style began are ordered by name, and the others by age. */
let generation = 0;

/**
 * @param {number} element
 * @param {boolean} isRendered
 * @param {[property: string, from: string, to: string][]} changes
 */
function updateTransitions(element, isRendered, changes) {
  const running = transitions.get(element) ?? new Map();
  if (running.size === 0 && changes.length === 0) return;
  const listed = splitList(baseValue(element, 'transition-property')).map((name) =>
    name === 'all' ? null : [name, ...computeDeclaration(element, name, 'initial').map(([longhand]) => longhand)],
  );
  /** @param {string} property */
  const indexOf = (property) => listed.findLastIndex((longhands) => !longhands || longhands.includes(property));

  for (const [property, { playback }] of running) {
    const isOver = playback.playState === 'finished' || playback.playState === 'idle';
    if (!isOver && (!isRendered || indexOf(property) < 0)) disown(playback);
    if (isOver || !playback.origin?.isOwned) running.delete(property);
  }
  generation++;
  for (const [property, from, to] of changes) {
    const [former, index] = [running.get(property), indexOf(property)];
    if (index < 0 || !isAnimatable(property) || former?.to === to) continue;
    const next = start(element, property, index, former, from, to);
    if (former) disown(former.playback);
    if (next) running.set(property, next);
    else running.delete(property);
  }
  if (running.size > 0) transitions.set(element, running);
  else transitions.delete(element);
}

/**
 * @param {number} element
 * @param {string} property
 * @param {number} index Its place in `transition-property`.
 * @param {Transition | undefined} former The transition that the new one interrupts.
 * @param {string} before
 * @param {string} to
 * @returns {Transition | null}
 */
function start(element, property, index, former, before, to) {
  const { delay, duration, easing } = cssTiming(element, 'transition', index);
  if (delay + duration <= 0) return null;
  const progress = former?.effect.sample().progress ?? 0;
  const from = former ? interpolate(property, former.from, former.to, progress) : before;
  const mayJump = itemOf(element, 'transition-behavior', index) === 'allow-discrete';
  if (from === to || !(mayJump || isInterpolable(property, from, to))) return null;

  const reversed = former?.reversingStart === to ? former : null;
  const shortening = reversed ? Math.min(Math.abs(1 - (1 - progress) * reversed.shortening), 1) : 1;
  const timing = {
    delay: delay < 0 ? delay * shortening : delay,
    duration: duration * shortening,
    easing,
    fill: 'backwards',
  };
  const effect = new Effect(element, [keyframe(0, [[property, from]]), keyframe(1, [[property, to]])], timing);
  const playback = playbackFor('transition', property, effect, generation);
  playback.play();
  return { playback, effect, from, to, reversingStart: reversed?.to ?? from, shortening };
}

module.exports = { updateTransitions };
