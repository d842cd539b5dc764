'use strict';
// When an animation that has been played begins: late in the next frame, or once the compositor has answered.

const { checkpoint } = require('#web/runtime.native');
const { receive } = require('../server.native');

/** @import { Playback } from './playback.js' */

const COMPOSITED = /^(opacity|transform|translate|rotate|scale|filter|backdrop-filter)$/;
const COMPOSITOR_LATENCY_MS = 1;

/** @type {WeakSet<Playback['ready']>} */
const askedFor = new WeakSet();

/** @param {Playback} playback */
function isComposited({ effect }) {
  const properties = effect?.target ? Array.from(effect.tracks().keys()) : [];
  return properties.length > 0 && properties.every((property) => COMPOSITED.test(property));
}

/** @param {Playback[]} playbacks */
function startPending(playbacks) {
  const starting = playbacks.filter(({ pending, ready }) => pending === 'play' && !askedFor.has(ready));
  // The animations of one frame start together. The compositor's answer adds a race, so only a waiting script gets it.
  if (starting.some(({ ready }) => ready.isAwaited) && starting.some(isComposited)) askCompositor(starting);
  for (const playback of playbacks)
    if (playback.pending === 'pause' || !askedFor.has(playback.ready)) playback.commit(true);
  checkpoint();
}

/** @param {Playback[]} playbacks */
function askCompositor(playbacks) {
  const requests = playbacks.map((playback) => ({ playback, ready: playback.ready }));
  for (const { ready } of requests) askedFor.add(ready);
  receive('compositor', COMPOSITOR_LATENCY_MS, () => {
    for (const { playback, ready } of requests) {
      if (playback.ready !== ready || playback.pending !== 'play') continue;
      playback.commit();
      playback.update();
    }
  });
}

module.exports = { startPending };
