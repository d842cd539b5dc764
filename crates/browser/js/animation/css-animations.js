'use strict';
// https://drafts.csswg.org/css-animations-2/#animations

const { baseValue, keyframes } = require('../style/cascade.native');
const { splitList } = require('./blend.js');
const { cssTiming, disown, itemOf, playbackFor } = require('./css-origin.js');
const { parseEasing } = require('./easing.js');
const { Effect } = require('./effect.js');
const { isAnimatable, keyframe } = require('./keyframes.js');

/**
 * @typedef {object} OwnedAnimation
 * @property {import('./playback.js').Playback} playback
 * @property {Effect} effect
 * @property {string} name
 * @property {string} source Its properties and keyframes at the last update, as text, to detect a change.
 */

/** @type {Map<number, OwnedAnimation[]>} By element. */
const entries = new Map();

/** @param {number} element @param {boolean} isRendered */
function updateAnimations(element, isRendered) {
  const former = entries.get(element) ?? [];
  const names = isRendered ? splitList(baseValue(element, 'animation-name')) : [];
  /** @type {OwnedAnimation[]} */
  const current = [];
  for (const [position, written] of names.entries()) {
    const name = written.replace(/^"(.*)"$/s, '$1');
    const rules = written === 'none' ? null : keyframes(element, name);
    if (!rules) continue;
    const index = former.findIndex((entry) => entry.name === name);
    const entry = index < 0 ? newEntry(element, name) : former.splice(index, 1)[0];
    follow(entry, element, position, rules);
    current.push(entry);
  }
  for (const { playback } of former) disown(playback);
  if (current.length > 0) entries.set(element, current);
  else entries.delete(element);
}

/** @param {number} element @param {string} name @returns {OwnedAnimation} */
function newEntry(element, name) {
  const effect = new Effect(element, [], {});
  return { playback: playbackFor('animation', name, effect, 0), effect, name, source: '' };
}

/**
 * @param {OwnedAnimation} entry
 * @param {number} element
 * @param {number} position
 * @param {NonNullable<ReturnType<typeof keyframes>>} rules
 */
function follow(entry, element, position, rules) {
  const { playback, effect } = entry;
  const { delay, duration, easing } = cssTiming(element, 'animation', position);
  const [direction, fill, count, state, composite] = 'direction fill-mode iteration-count play-state composition'
    .split(' ')
    .map((part) => itemOf(element, `animation-${part}`, position));
  const timing = { delay, duration, direction, fill, iterations: count === 'infinite' ? Infinity : Number(count) };
  const source = `${[position, Object.values(timing), easing.text, state, composite, rules]}`;
  if (source === entry.source) return;
  const isNew = entry.source === '';
  entry.source = source;

  if (playback.origin) playback.origin.position = position;
  Object.assign(
    effect.timing,
    Object.fromEntries(Object.entries(timing).filter(([key]) => !effect.overridden.has(key))),
  );
  if (!effect.overridden.has('frames')) {
    [effect.openingEasing, effect.composite] = [easing, composite || 'replace'];
    effect.frames = rules.map(([offset, declarations]) => {
      const own = parseEasing(new Map(declarations).get('animation-timing-function') ?? '');
      return keyframe(
        offset,
        declarations.filter(([property]) => isAnimatable(property)),
        own ?? easing,
      );
    });
  }
  if (!playback.isScripted && (isNew || playback.playState !== 'idle')) {
    if (state === 'paused') playback.pause();
    else if (isNew || playback.playState === 'paused') playback.play(isNew);
  }
  playback.update();
}

module.exports = { updateAnimations };
