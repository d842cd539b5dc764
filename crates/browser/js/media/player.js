'use strict';
// The state of a media element, and how it plays and seeks: https://html.spec.whatwg.org/#playing-the-media-resource
// The events and their order are Chromium's. Nothing is decoded, but each answer of its decoder takes a moment.

const { promiseReject, withResolvers } = require('#web/intrinsics.js');
const { domException } = require('../base/idl.js');
const { userActivation } = require('../events/user-activation.js');
const { cancelTask, queueTask } = require('../tasks.native');
const { awaitDecoder } = require('../threads.native');
const { hasAttribute } = require('../tree/attributes.js');
const { fireAt } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { MediaClock } = require('./clock.js');

const STATES = {
  NETWORK_EMPTY: 0,
  NETWORK_IDLE: 1,
  NETWORK_LOADING: 2,
  NETWORK_NO_SOURCE: 3,
  HAVE_NOTHING: 0,
  HAVE_METADATA: 1,
  HAVE_CURRENT_DATA: 2,
  HAVE_FUTURE_DATA: 3,
  HAVE_ENOUGH_DATA: 4,
};
const { HAVE_NOTHING, HAVE_METADATA, HAVE_ENOUGH_DATA } = STATES;

/** @param {string} cause */
const interruption = (cause) =>
  domException('AbortError', `The play() request was interrupted ${cause}. https://goo.gl/LdLk22`);

class Player {
  networkState = STATES.NETWORK_EMPTY;
  readyState = HAVE_NOTHING;
  currentSrc = '';
  /** @type {object | null} */
  error = null;
  /** @type {[width: number, height: number] | undefined} */
  size;
  paused = true;
  seeking = false;
  muted = false;
  volume = 1;
  playbackRate = 1;
  defaultPlaybackRate = 1;
  preservesPitch = true;
  canAutoplay = true;
  /** Where to begin, if a script has said so before the duration was known. */
  startPosition = 0;
  hasLoadedData = false;
  clock = new MediaClock({
    tick: () => this.queue('timeupdate'),
    end: () => this.#reachEnd(),
    loops: () => hasAttribute(this.element, 'loop'),
  });
  /** @type {Map<number, (() => void) | undefined>} Its queued tasks, with what each must do even if it is dropped. */
  #tasks = new Map();
  /** @type {PromiseWithResolvers<void>[]} */
  #playPromises = [];
  /** Counts loads and seeks, so that the decoder's answer to an earlier one is ignored. */
  #requests = 0;
  #onLoadedData;

  /** @param {number} element @param {() => void} onLoadedData */
  constructor(element, onLoadedData) {
    this.element = element;
    this.#onLoadedData = onLoadedData;
  }

  get isVideo() {
    return tree.kindOf(this.element) === 'video';
  }

  get hasEnded() {
    return !this.seeking && this.clock.position >= this.clock.duration && !hasAttribute(this.element, 'loop');
  }

  /** Chromium's autoplay policy. */
  get isAllowedToPlay() {
    return userActivation.hasBeenActive || (this.isVideo && this.muted);
  }

  /** @param {() => void} steps @param {boolean} [settlesPromises] */
  queueTask(steps, settlesPromises = false) {
    const task = queueTask('media-element', () => {
      this.#tasks.delete(task);
      steps();
    });
    this.#tasks.set(task, settlesPromises ? steps : undefined);
  }

  /** @param {string[]} types */
  queue(...types) {
    for (const type of types) this.queueTask(() => fireAt(this.element, type));
  }

  /** @param {() => void} steps */
  afterDecoding(steps) {
    const request = ++this.#requests;
    awaitDecoder(() => request === this.#requests && steps());
  }

  /** Drops all that is under way, for a new load. */
  reset() {
    for (const [task, settle] of this.#tasks) {
      cancelTask(task);
      settle?.();
    }
    this.#tasks.clear();
    this.#requests++;
    if (this.networkState !== STATES.NETWORK_EMPTY) {
      if (this.networkState !== STATES.NETWORK_NO_SOURCE) this.queue('abort');
      this.queue('emptied');
      if (this.clock.position !== 0) this.queue('timeupdate');
      for (const { reject } of this.#playPromises.splice(0)) reject(interruption('by a new load request'));
      Object.assign(this, { readyState: HAVE_NOTHING, paused: true, seeking: false, hasLoadedData: false });
      this.clock.reset();
    }
    this.setRate(this.defaultPlaybackRate);
    [this.error, this.canAutoplay] = [null, true];
  }

  /** @param {unknown} [error] To reject them with. */
  settlePlayPromises(error = undefined) {
    const promises = this.#playPromises.splice(0);
    const settle = () => promises.forEach(({ resolve, reject }) => (error ? reject(error) : resolve()));
    if (promises.length > 0) this.queueTask(settle, true);
  }

  #updateClock() {
    this.clock.set(!this.paused && this.readyState === HAVE_ENOUGH_DATA ? this.playbackRate : 0);
  }

  /** @param {number} rate */
  setRate(rate) {
    if (rate === this.playbackRate) return;
    this.playbackRate = rate;
    this.queue('ratechange');
    this.#updateClock();
  }

  /** @param {() => void} startLoading */
  play(startLoading) {
    if (!this.isAllowedToPlay) {
      const problem = "play() failed because the user didn't interact with the document first. https://goo.gl/xX8pDD";
      return promiseReject(domException('NotAllowedError', problem));
    }
    if (this.error) return promiseReject(domException('NotSupportedError', 'The element has no supported sources.'));
    /** @type {PromiseWithResolvers<void>} */
    const resolvers = withResolvers();
    this.#playPromises.push(resolvers);
    startLoading();
    if (this.hasEnded) this.seek(0);
    this.#resume();
    return resolvers.promise;
  }

  #resume() {
    const isReady = this.readyState === HAVE_ENOUGH_DATA;
    if (this.paused) this.queue('play', isReady ? 'playing' : 'waiting');
    if (isReady) this.settlePlayPromises();
    [this.paused, this.canAutoplay] = [false, false];
    this.#updateClock();
  }

  /** A muted video that needs no gesture starts only where it can be seen. */
  autoplay() {
    const { element } = this;
    if (this.readyState !== HAVE_ENOUGH_DATA || !this.canAutoplay || !hasAttribute(element, 'autoplay')) return;
    if (userActivation.hasBeenActive || (this.isAllowedToPlay && require('../style/visibility.js').isShown(element)))
      this.#resume();
  }

  pause(cause = 'by a call to pause()') {
    this.canAutoplay = false;
    if (this.paused) return;
    this.paused = true;
    this.#updateClock();
    this.queue('timeupdate', 'pause');
    this.settlePlayPromises(interruption(cause));
  }

  /** @param {number} position */
  seek(position) {
    const wasPlaying = !this.paused && this.readyState === HAVE_ENOUGH_DATA;
    [this.seeking, this.readyState] = [true, HAVE_METADATA];
    this.clock.set(0, Math.min(Math.max(position, 0), this.clock.duration));
    this.queue('seeking');
    if (wasPlaying) this.queue('waiting');
    this.afterDecoding(() => this.becomeReady());
  }

  /** The decoder has all that it needs to play from the position. */
  becomeReady() {
    if (this.seeking) this.queue('timeupdate', 'seeked');
    if (!this.hasLoadedData) {
      this.queue('loadeddata');
      this.queueTask(this.#onLoadedData);
    }
    [this.seeking, this.readyState, this.hasLoadedData] = [false, HAVE_ENOUGH_DATA, true];
    this.queue('canplay');
    if (!this.paused) {
      this.queue('playing');
      this.settlePlayPromises();
    }
    this.queue('canplaythrough');
    this.autoplay();
    this.#updateClock();
  }

  #reachEnd() {
    if (hasAttribute(this.element, 'loop')) return this.seek(0);
    this.pause('by end of playback');
    this.queue('ended');
  }
}

module.exports = { Player, STATES };
