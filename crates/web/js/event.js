'use strict';
// https://dom.spec.whatwg.org/#interface-event

const host = require('./host.js');
const { peekNow } = require('./runtime.native');
const { defineInterface, isObject, requireArguments, toDictionary } = require('./webidl.js');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** @typedef {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean }} EventInit */

/** The part of an event that dispatch reads and writes, out of the program's reach. */
class EventState {
  /** @type {object | null} */
  target = null;
  /** @type {object | null} */
  currentTarget = null;
  /** @type {object[] | null} From the target outwards. Null unless it is being dispatched. */
  path = null;
  /** @type {import('./events.js').Stop | null} Set while it passes through shadow trees. */
  stop = null;
  /** @type {unknown} */
  relatedTarget = null;
  phase = PHASES.NONE;
  initialized = true;
  trusted = false;
  canceled = false;
  stopped = false;
  stoppedImmediately = false;
  inPassiveListener = false;
  /** @type {boolean | undefined} Set only where that is of interest. */
  didListenerThrow;
  timeStamp = peekNow();

  /**
   * @param {string} type
   * @param {EventInit} init
   */
  constructor(type, init) {
    this.type = type;
    this.bubbles = !!init.bubbles;
    this.cancelable = !!init.cancelable;
    this.composed = !!init.composed;
  }

  /** @param {import('./events.js').Stop} stop */
  arrive(stop) {
    this.stop = stop;
    this.target = stop.target;
    this.relatedTarget = stop.relatedTarget;
  }

  endDispatch() {
    this.phase = PHASES.NONE;
    this.currentTarget = this.path = null;
  }

  cancel() {
    if (this.cancelable && !this.inPassiveListener) this.canceled = true;
  }

  /**
   * @param {string} type
   * @param {boolean} bubbles
   * @param {boolean} cancelable
   * @returns {boolean} false during dispatch, when nothing may change
   */
  reinitialize(type, bubbles, cancelable) {
    if (this.path) return false;
    this.initialized = true;
    this.trusted = this.canceled = this.stopped = this.stoppedImmediately = false;
    this.target = null;
    this.type = `${type}`;
    this.bubbles = !!bubbles;
    this.cancelable = !!cancelable;
    return true;
  }
}

/** @type {(event: Event) => EventState} */
let stateOf;
/** @type {(value: object) => boolean} */
let hasState;

class Event {
  #state;

  static {
    stateOf = (event) => event.#state;
    hasState = (value) => #state in value;
  }

  /**
   * @param {string} type
   * @param {EventInit} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'Event');
    this.#state = new EventState(`${type}`, toDictionary(init, 'Event'));
    if (!host.inheritsIsTrusted) Object.defineProperty(this, 'isTrusted', unforgeableIsTrusted);
  }

  get type() {
    return this.#state.type;
  }

  get target() {
    return this.#state.target;
  }

  get srcElement() {
    return this.#state.target;
  }

  get currentTarget() {
    return this.#state.currentTarget;
  }

  composedPath() {
    return this.#state.stop?.path() ?? this.#state.path?.slice() ?? [];
  }

  get eventPhase() {
    return this.#state.phase;
  }

  stopPropagation() {
    this.#state.stopped = true;
  }

  stopImmediatePropagation() {
    this.#state.stopped = this.#state.stoppedImmediately = true;
  }

  get cancelBubble() {
    return this.#state.stopped;
  }

  set cancelBubble(value) {
    if (value) this.#state.stopped = true;
  }

  get bubbles() {
    return this.#state.bubbles;
  }

  get cancelable() {
    return this.#state.cancelable;
  }

  get composed() {
    return this.#state.composed;
  }

  preventDefault() {
    this.#state.cancel();
  }

  get defaultPrevented() {
    return this.#state.canceled;
  }

  get returnValue() {
    return !this.#state.canceled;
  }

  set returnValue(value) {
    if (!value) this.#state.cancel();
  }

  get isTrusted() {
    return this.#state.trusted;
  }

  get timeStamp() {
    return this.#state.timeStamp;
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments.length, 1, 'Event.initEvent');
    this.#state.reinitialize(type, bubbles, cancelable);
  }
}

defineInterface(Event, { constants: PHASES, shown: ['type', 'defaultPrevented', 'cancelable', 'timeStamp'] });

/** Browsers put `isTrusted` on each event, where no script can replace it. */
const unforgeableIsTrusted = {
  ...Object.getOwnPropertyDescriptor(Event.prototype, 'isTrusted'),
  configurable: false,
};

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {EventInit & { detail?: unknown }} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'CustomEvent');
    super(type, init);
    this.#detail = /** @type {unknown} */ (init?.detail ?? null);
  }

  get detail() {
    return this.#detail;
  }

  /** @param {string} type */
  initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
    requireArguments(arguments.length, 1, 'CustomEvent.initCustomEvent');
    if (stateOf(this).reinitialize(type, bubbles, cancelable)) this.#detail = detail;
  }
}

defineInterface(CustomEvent);

/**
 * @param {unknown} value
 * @returns {value is Event}
 */
function isEvent(value) {
  return isObject(value) && hasState(value);
}

module.exports = { CustomEvent, Event, EventState, PHASES, isEvent, stateOf };
