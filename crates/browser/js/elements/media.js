'use strict';
// Audio and video, which have events and a clock, and no sound or picture: https://html.spec.whatwg.org/#media-elements

const { defineInterface, internal, requireArguments } = require('#web/webidl.js');
const { domException, include } = require('../base/idl.js');
const { loaderOf } = require('../media/loader.js');
const { STATES } = require('../media/player.js');
const { TimeRanges } = require('../media/records.js');
const { canPlayType } = require('../media/types.js');
const { reflect } = require('../nodes/reflect.js');
const { setAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { HTML, PAGE, idOf, wrap } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

const [SLOWEST, FASTEST] = [1 / 16, 16];

/** @param {object} element */
const playerOf = (element) => loaderOf(idOf(element)).player;
/** @param {string} name @param {string} problem */
const refusal = (name, problem) => `Failed to set the '${name}' property on 'HTMLMediaElement': ${problem}`;

/** @param {any} value @param {string} name */
function toFinite(value, name) {
  if (Number.isFinite(+value)) return +value;
  throw new TypeError(refusal(name, 'The provided double value is non-finite.'));
}

/** @param {number} rate */
const isSupportedRate = (rate) => rate === 0 || (rate >= SLOWEST && rate <= FASTEST);

/** The whole file arrives at once, so all of it can be sought. @param {object} element */
function wholeRange(element) {
  const { readyState, clock } = playerOf(element);
  return new TimeRanges(internal, readyState === STATES.HAVE_NOTHING ? [] : [[0, clock.duration]]);
}

class HTMLMediaElement extends HTMLElement {
  load() {
    loaderOf(idOf(this)).load(true);
  }

  /** @param {string} type */
  canPlayType(type) {
    requireArguments(arguments.length, 1, 'HTMLMediaElement.canPlayType');
    return canPlayType(`${type}`);
  }

  play() {
    const loader = loaderOf(idOf(this));
    return loader.player.play(() => loader.start());
  }

  pause() {
    loaderOf(idOf(this)).start(false);
    playerOf(this).pause();
  }

  get duration() {
    return playerOf(this).clock.duration;
  }

  get ended() {
    return playerOf(this).hasEnded;
  }

  get buffered() {
    return wholeRange(this);
  }

  get seekable() {
    return wholeRange(this);
  }

  get played() {
    return new TimeRanges(internal, playerOf(this).clock.played);
  }

  get currentTime() {
    return playerOf(this).startPosition || playerOf(this).clock.position;
  }

  set currentTime(value) {
    const [player, position] = [playerOf(this), toFinite(value, 'currentTime')];
    if (player.readyState === STATES.HAVE_NOTHING) player.startPosition = position;
    else player.seek(position);
  }

  get playbackRate() {
    return playerOf(this).playbackRate;
  }

  set playbackRate(value) {
    const rate = toFinite(value, 'playbackRate');
    const problem = `The provided playback rate (${rate}) is not in the supported playback range.`;
    if (!isSupportedRate(rate)) throw domException('NotSupportedError', refusal('playbackRate', problem));
    playerOf(this).setRate(rate);
  }

  get defaultPlaybackRate() {
    return playerOf(this).defaultPlaybackRate;
  }

  set defaultPlaybackRate(value) {
    const [player, rate] = [playerOf(this), toFinite(value, 'defaultPlaybackRate')];
    if (rate === player.defaultPlaybackRate || !isSupportedRate(rate)) return;
    player.defaultPlaybackRate = rate;
    player.queue('ratechange');
  }

  get preservesPitch() {
    return playerOf(this).preservesPitch;
  }

  set preservesPitch(value) {
    playerOf(this).preservesPitch = !!value;
  }

  get volume() {
    return playerOf(this).volume;
  }

  set volume(value) {
    const [player, volume] = [playerOf(this), toFinite(value, 'volume')];
    const problem = `The volume provided (${volume}) is outside the range [0, 1].`;
    if (volume < 0 || volume > 1) throw domException('IndexSizeError', refusal('volume', problem));
    if (volume !== player.volume) player.queue('volumechange');
    player.volume = volume;
  }

  get muted() {
    return playerOf(this).muted;
  }

  set muted(value) {
    const player = playerOf(this);
    if (!!value === player.muted) return;
    player.muted = !!value;
    player.queue('volumechange');
    if (!player.paused && !player.isAllowedToPlay) player.pause();
  }
}

class HTMLAudioElement extends HTMLMediaElement {}

class HTMLVideoElement extends HTMLMediaElement {
  get videoWidth() {
    return playerOf(this).size?.[0] ?? 0;
  }

  get videoHeight() {
    return playerOf(this).size?.[1] ?? 0;
  }
}

/** @param {string} [src] */
function Audio(src = undefined) {
  const audio = tree.createElement(PAGE, HTML, '', 'audio');
  setAttribute(audio, 'preload', 'auto');
  if (src !== undefined) setAttribute(audio, 'src', `${src}`);
  return wrap(audio);
}
Object.defineProperty(Audio, 'prototype', { value: HTMLAudioElement.prototype });

for (const name of /** @type {const} */ (['error', 'currentSrc', 'networkState', 'readyState', 'paused', 'seeking'])) {
  include(HTMLMediaElement, {
    get [name]() {
      return playerOf(this)[name];
    },
  });
}
reflect(HTMLMediaElement, 'src:url crossOrigin:nullable preload:keyword:metadata|none|auto autoplay:flag loop:flag');
reflect(HTMLMediaElement, 'controls:flag controlsList:tokens defaultMuted=muted:flag disableRemotePlayback:flag');
reflect(HTMLVideoElement, 'poster:url width:integer height:integer playsInline:flag disablePictureInPicture:flag');
defineInterface(HTMLMediaElement, { constants: STATES });
for (const Class of [HTMLAudioElement, HTMLVideoElement]) defineInterface(Class);

module.exports = { Audio, HTMLAudioElement, HTMLMediaElement, HTMLVideoElement };
