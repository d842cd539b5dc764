'use strict';
// The events of animations, which wait for a frame. Chromium keeps them in the order in which it noticed them.

const { Event, fire, hasListeners } = require('#web/events.js');
const { defineEvent } = require('../events/ui-events.js');
const { atNextFrame } = require('../rendering/update.js');
const { wrap } = require('../tree/wrappers.js');
const { activeDurationOf, activeInterval, durationOf } = require('./timing.js');

/** @import { Playback } from './playback.js' */

const AnimationEvent = defineEvent('AnimationEvent', Event, { animationName: '', elapsedTime: 0, pseudoElement: '' });
const TransitionEvent = defineEvent('TransitionEvent', Event, { propertyName: '', elapsedTime: 0, pseudoElement: '' });
const AnimationPlaybackEvent = defineEvent('AnimationPlaybackEvent', Event, { currentTime: null, timelineTime: null });

/** @type {[target: object, event: InstanceType<typeof Event>][]} */
const queued = [];

function fireQueued() {
  for (const [target, event] of queued.splice(0)) fire(target, event);
}

/** @param {object} target @param {InstanceType<typeof Event>} event */
function queue(target, event) {
  queued.push([target, event]);
  atNextFrame('animations', fireQueued);
}

/**
 * As in Chromium, there is no event for a listener that is added afterwards.
 * @param {Playback} playback
 * @param {'finish' | 'cancel' | 'remove'} type
 * @param {number | null} currentTime
 */
function queuePlaybackEvent({ wrapper, timelineTime }, type, currentTime) {
  if (!wrapper || !hasListeners(wrapper, type)) return;
  queue(wrapper, new AnimationPlaybackEvent(type, { currentTime, timelineTime }));
}

/**
 * Queues the events for what a CSS animation or transition has done since the last frame.
 * https://drafts.csswg.org/css-animations-2/#event-dispatch and https://drafts.csswg.org/css-transitions-2/#event-dispatch
 * @param {Playback} playback
 */
function queueCssEvents({ origin, effect, currentTime, pending, startTime }) {
  // Chromium fires no event for an animation until it has begun to play. A transition's events do not wait for that.
  if (!origin || !effect || (origin.kind === 'animation' && pending === 'play' && startTime === null)) return;
  const { kind, element, name, reported } = origin;
  const { timing } = effect;
  const { phase, iteration } = effect.sample();
  /** @param {number} time */
  const elapsed = (time) => Math.max(Math.min(time - timing.delay, activeDurationOf(timing)), 0);
  /** @param {string} type @param {number} time */
  const send = (type, time) => {
    const init = { bubbles: true, cancelable: true, elapsedTime: time / 1000, animationName: name, propertyName: name };
    Object.assign(init, { pseudoElement: effect.pseudoElement ?? '' });
    queue(wrap(element), new (kind === 'animation' ? AnimationEvent : TransitionEvent)(kind + type, init));
  };
  origin.reported = { phase, iteration, time: currentTime ?? 0 };

  const [start, end] = activeInterval(timing).map(elapsed);
  const earlier = reported.phase === 'idle' ? 'before' : reported.phase;
  if (phase === 'idle') {
    if (reported.phase === 'before' || reported.phase === 'active') send('cancel', elapsed(reported.time));
    return;
  }
  if (kind === 'transition' && reported.phase === 'idle') send('run', start);
  if (phase !== earlier) {
    if (earlier !== 'active') send('start', earlier === 'before' ? start : end);
    if (phase !== 'active') send('end', phase === 'before' ? start : end);
  } else if (kind === 'animation' && phase === 'active' && iteration !== reported.iteration) {
    const edge = (iteration ?? 0) + Number((reported.iteration ?? 0) > (iteration ?? 0));
    send('iteration', (edge - timing.iterationStart) * durationOf(timing));
  }
}

module.exports = { AnimationEvent, AnimationPlaybackEvent, TransitionEvent, queueCssEvents, queuePlaybackEvent };
