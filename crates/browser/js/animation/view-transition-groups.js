'use strict';
// The named elements of a view transition, and the animations of their pseudo-elements.

const { keyframes } = require('../style/cascade.native');
const { updateStyle } = require('../style/update.js');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { splitList } = require('./blend.js');
const { playbackFor, toMilliseconds } = require('./css-origin.js');
const { Effect } = require('./effect.js');
const { animationsOf } = require('./timeline.js');
const { groupAnimations, namedElements } = require('./view-transition.native');

/** @typedef {Map<string, { element: number, classes: string }>} Names */

/** @returns {Names | null} null if two elements have one name */
function captureNames() {
  updateStyle(false);
  const all = namedElements(PAGE);
  const names = new Map(all.map(([element, name, classes]) => [name, { element, classes }]));
  return names.size === all.length ? names : null;
}

/** Nothing shows their values, so the animations have timing and no keyframes. @param {Names} before @param {Names} after */
function startAnimations(before, after) {
  const [root] = tree.childElements(PAGE);
  /** @type {import('./playback.js').Playback[]} */
  const playbacks = [];
  for (const [name, { classes }] of root ? new Map([...before, ...after]) : []) {
    for (const [pseudoElement, texts] of groupAnimations(root, name, classes, before.has(name), after.has(name))) {
      const [animations, ...lists] = texts.map((text) => splitList(text));
      for (const [index, animation] of animations.entries()) {
        if (!animation.startsWith('-ua-') && !keyframes(root, animation)) continue;
        const [duration, delay, count, fill, state] = lists.map((list) => list[index % list.length]);
        const iterations = count === 'infinite' ? Infinity : Number(count);
        const timing = { duration: toMilliseconds(duration), delay: toMilliseconds(delay), iterations, fill };
        const effect = Object.assign(new Effect(root, [], timing), { pseudoElement });
        const playback = playbackFor('animation', animation, effect, playbacks.length);
        if (state === 'paused') playback.pause();
        else playback.play(true);
        playbacks.push(playback);
      }
    }
  }
  return playbacks;
}

/** A script may have added animations of its own. */
function isAnimating() {
  return animationsOf((element) => tree.parent(element) === PAGE).some(
    ({ effect, playState }) => effect?.pseudoElement?.startsWith('::view-transition') && playState !== 'finished',
  );
}

module.exports = { captureNames, isAnimating, startAnimations };
