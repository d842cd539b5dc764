'use strict';
// https://drafts.csswg.org/css-view-transitions-2/. No picture is taken, but all else happens when it does in Chromium.

const { promiseResolve, promiseThen, withResolvers } = require('#web/intrinsics.js');
const { queueMicrotask } = require('#web/runtime.native');
const { defineInterface, internal, isObject, requireInternal, toSequence, typeError } = require('#web/webidl.js');
const { domException } = require('../base/idl.js');
const { atNextFrame, inEachFrame, requestFrame } = require('../rendering/update.js');
const { viewport } = require('../style/cascade.native');
const { cancelTimer, delayTask, queueTask } = require('../tasks.native');
const { awaitCapture } = require('../threads.native');
const { edits } = require('../tree/mutations.js');
const { page } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { PAGE, wrapOrNull } = require('../tree/wrappers.js');
const { disown } = require('./css-origin.js');
const { setViewTransition } = require('./view-transition.native');
const { captureNames, isAnimating, startAnimations } = require('./view-transition-groups.js');

/** How long Chromium waits for the promise of the update callback. */
const UPDATE_LIMIT_MS = 4000;

/** @type {Transition | null} */
let active = null;

/** @param {string} cause */
const invalidState = (cause) =>
  domException('InvalidStateError', `Transition was aborted because of invalid state. ${cause}`);
/** @param {string} cause */
const skipped = (cause) => domException('AbortError', `Transition was skipped. ${cause}`);

class Transition {
  /** @type {'pending-capture' | 'captured' | 'updating' | 'animating' | 'done'} */
  phase = 'pending-capture';
  /** @type {Record<'updateCallbackDone' | 'ready' | 'finished', PromiseWithResolvers<void>>} */
  promises = { updateCallbackDone: withResolvers(), ready: withResolvers(), finished: withResolvers() };
  /** @type {ViewTransition} */
  wrapper = new ViewTransition(internal, this);
  /** How many promises of `waitUntil` are pending. */
  extensions = 0;
  /** @type {Function | null | undefined} Undefined once it has been called, or its call has been queued. */
  #callback;
  #hasUpdated = false;
  #names = new Map();
  #coversPage = false;
  #viewport = '';
  /** @type {import('./playback.js').Playback[]} */
  #playbacks = [];
  #frames = 0;
  #timer = 0;

  /** @param {Function | null} callback @param {Set<string>} types */
  constructor(callback, types) {
    this.#callback = callback;
    this.types = types;
    atNextFrame('painted', () => this.phase === 'pending-capture' && this.#captureOldState());
  }

  /** Tells selectors, hit tests and frames of its state. */
  publish() {
    if (active !== this && active) return;
    page.isRenderingSuppressed = this.phase === 'captured' || this.phase === 'updating';
    setViewTransition(PAGE, active ? [...this.types] : undefined, page.isRenderingSuppressed || this.#coversPage);
    edits.markDirty();
  }

  #captureOldState() {
    const names = captureNames();
    if (!names) return void queueTask('dom-manipulation', () => this.skip(invalidState('Snapshot capture failed')));
    [this.phase, this.#names, this.#viewport] = ['captured', names, `${viewport()}`];
    this.publish();
    awaitCapture(() => {
      if (this.phase !== 'captured') return;
      this.phase = 'updating';
      const timeout = () => domException('TimeoutError', 'Transition was aborted because of timeout in DOM update');
      this.#timer = delayTask('dom-manipulation', () => this.skip(timeout()), UPDATE_LIMIT_MS);
      this.#takeUpdate()();
    });
  }

  /** @returns {() => void} calls the update callback */
  #takeUpdate() {
    const [callback, { updateCallbackDone, finished }] = [this.#callback, this.promises];
    this.#callback = undefined;
    const succeed = () => {
      this.#hasUpdated = true;
      updateCallbackDone.resolve();
      if (this.phase === 'done') finished.resolve();
      else queueTask('dom-manipulation', () => this.phase === 'updating' && this.#activate());
    };
    const fail = (/** @type {unknown} */ error) => {
      updateCallbackDone.reject(error);
      this.promises.ready.reject(error);
      finished.reject(error);
      this.skip(error);
    };
    return () => {
      try {
        promiseThen(promiseResolve(callback?.()), succeed, fail);
      } catch (error) {
        queueMicrotask(() => fail(error));
      }
    };
  }

  #activate() {
    cancelTimer(this.#timer);
    const names = captureNames();
    if (!names) return this.skip(invalidState('Animation start failed'));
    this.phase = 'animating';
    this.#playbacks = startAnimations(this.#names, names);
    this.#coversPage = [...names.values()].some(({ element }) => tree.parent(element) === PAGE);
    this.publish();
    inEachFrame('painted', checkActive);
    requestFrame();
    this.promises.ready.resolve();
  }

  /** A frame has been drawn. */
  check() {
    if (this.phase !== 'animating') return;
    // The compositor takes a frame to begin, even if nothing is animated.
    if (++this.#frames === 1) return requestFrame();
    const isOver = this.extensions === 0 && !isAnimating();
    if (isOver || this.#viewport !== `${viewport()}`) queueTask('dom-manipulation', () => this.skip(null));
  }

  /** Ends it, early or not. @param {unknown} reason For `ready`, if that is still pending. */
  skip(reason) {
    if (this.phase === 'done') return;
    const { ready, finished } = this.promises;
    if (this.#callback !== undefined) queueTask('dom-manipulation', this.#takeUpdate());
    if (this.#timer) cancelTimer(this.#timer);
    if (page.isRenderingSuppressed) requestFrame();
    [this.phase, this.#coversPage, active] = ['done', false, null];
    this.publish();
    this.#playbacks.splice(0).forEach(disown);
    queueMicrotask(() => ready.reject(reason));
    if (this.#hasUpdated) queueMicrotask(() => finished.resolve());
  }
}

const checkActive = () => active?.check();

class ViewTransitionTypeSet {
  #transition;

  /** @param {symbol} key @param {Transition} transition */
  constructor(key, transition) {
    requireInternal(key, 'ViewTransitionTypeSet');
    this.#transition = transition;
  }

  /** @template T @param {(types: Set<string>) => T} change */
  #edit(change) {
    const result = change(this.#transition.types);
    if (this.#transition === active) active.publish();
    return result;
  }

  get size() {
    return this.#transition.types.size;
  }

  /** @param {string} type */
  add(type) {
    this.#edit((types) => types.add(`${type}`));
  }

  clear() {
    this.#edit((types) => types.clear());
  }

  /** @param {string} type */
  delete(type) {
    return this.#edit((types) => types.delete(`${type}`));
  }

  entries() {
    return this.#transition.types.entries();
  }

  /** @param {Function} callback @param {unknown} [thisArg] */
  forEach(callback, thisArg = undefined) {
    for (const type of this.#transition.types) callback.call(thisArg, type, type, this);
  }

  /** @param {string} type */
  has(type) {
    return this.#transition.types.has(`${type}`);
  }

  values() {
    return this.#transition.types.values();
  }
}

class ViewTransition {
  #transition;
  #types;

  /** @param {symbol} key @param {Transition} transition */
  constructor(key, transition) {
    requireInternal(key, 'ViewTransition');
    this.#transition = transition;
    this.#types = new ViewTransitionTypeSet(key, transition);
  }

  get finished() {
    return this.#transition.promises.finished.promise;
  }

  get ready() {
    return this.#transition.promises.ready.promise;
  }

  get updateCallbackDone() {
    return this.#transition.promises.updateCallbackDone.promise;
  }

  get types() {
    return this.#types;
  }

  /** @returns {object | null} */
  get transitionRoot() {
    return wrapOrNull(tree.childElements(PAGE)[0]);
  }

  skipTransition() {
    this.#transition.skip(skipped('skipTransition() called'));
  }

  /** @param {unknown} promise */
  waitUntil(promise) {
    const settle = () => {
      this.#transition.extensions--;
      requestFrame();
    };
    this.#transition.extensions++;
    promiseThen(promiseResolve(promise), settle, settle);
  }
}

const { values } = ViewTransitionTypeSet.prototype;
Object.assign(ViewTransitionTypeSet.prototype, { keys: values, [Symbol.iterator]: values });
defineInterface(ViewTransitionTypeSet);
defineInterface(ViewTransition);

/** @param {any} given The update callback, or the options. */
function startViewTransition(given) {
  const member = 'Document.startViewTransition';
  if (!isObject(given ?? {})) throw typeError(member, 'Overload resolution failed.');
  const { types = null, update = null } = typeof given === 'function' ? { update: given } : (given ?? {});
  if (update !== null && typeof update !== 'function') {
    const problem =
      "Failed to read the 'update' property from 'ViewTransitionOptions': The given value is not a function.";
    throw typeError(member, problem);
  }
  const names = new Set(toSequence(types ?? [], member, (type) => `${type}`));
  active?.skip(skipped('New ViewTransition started'));
  active = new Transition(update, names);
  active.publish();
  return active.wrapper;
}

const activeViewTransition = () => active?.wrapper ?? null;

module.exports = { ViewTransition, ViewTransitionTypeSet, activeViewTransition, startViewTransition };
