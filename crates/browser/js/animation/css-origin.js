'use strict';
// What CSS animations and transitions have in common.

const { baseValue } = require('../style/cascade.native');
const { splitList } = require('./blend.js');
const { LINEAR, parseEasing } = require('./easing.js');
const { Playback } = require('./playback.js');

/**
 * One item of a property such as `animation-delay`. A list that is too short repeats.
 * @type {(element: number, property: string, index: number) => string}
 */
function itemOf(element, property, index) {
  const items = splitList(baseValue(element, property));
  return items[index % items.length] ?? '';
}

/** @param {string} time */
const toMilliseconds = (time) => Number((parseFloat(time) * (time.endsWith('ms') ? 1 : 1000)).toPrecision(12)) || 0;

/**
 * @param {number} element
 * @param {'animation' | 'transition'} kind
 * @param {number} index
 */
function cssTiming(element, kind, index) {
  const [delay, duration] = ['delay', 'duration'].map((part) =>
    toMilliseconds(itemOf(element, `${kind}-${part}`, index)),
  );
  return { delay, duration, easing: parseEasing(itemOf(element, `${kind}-timing-function`, index)) ?? LINEAR };
}

/**
 * @param {'animation' | 'transition'} kind
 * @param {string} name
 * @param {import('./effect.js').Effect} effect
 * @param {number} position
 */
function playbackFor(kind, name, effect, position) {
  const playback = new Playback();
  const reported = { phase: /** @type {const} */ ('idle'), iteration: null, time: 0 };
  playback.origin = { kind, element: effect.target, name, position, isOwned: true, reported };
  playback.setEffect(effect);
  return playback;
}

/** @param {Playback} playback */
function disown(playback) {
  if (playback.origin) playback.origin.isOwned = false;
  playback.cancel();
}

module.exports = { cssTiming, disown, itemOf, playbackFor, toMilliseconds };
