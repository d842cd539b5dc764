'use strict';
// Event targets, dispatch and `onfoo` handlers. The DOM plugs its tree in through `setEventTree`.

const { CustomEvent, Event, PHASES, isEvent, stateOf } = require('./event.js');
const host = require('./host.js');
const { apply } = require('./intrinsics.js');
const { ListenerList } = require('./listener-list.js');
const { invoke } = require('./runtime.native');
const { behindProxies, defineInterface, domException, isObject, requireArguments, typeError } = require('./webidl.js');

/**
 * @typedef {InstanceType<typeof Event>} AnyEvent
 * @typedef {Function | { handleEvent: Function }} Callback
 * @typedef {{ capture?: boolean, once?: boolean, passive?: boolean, signal?: object, [unstoppable]?: boolean }} ListenerOptions
 *
 * @typedef {object} Activation What an element does when it is clicked.
 * @property {() => void} [before] Runs ahead of every listener: a checkbox flips here.
 * @property {() => void} run Runs after the listeners, unless one of them cancelled the event.
 * @property {() => void} [canceled] Runs instead of `run`, to undo `before`.
 *
 * @typedef {object} EventTree
 * @property {(target: object, event: AnyEvent) => object | null} parentOf
 * @property {(target: object, event: AnyEvent) => Activation | null | undefined} activationOf
 *   Asked for events named `click` only.
 * @property {(target: object) => boolean} isScrollRoot The window, the document, its root element or its body.
 * @property {(type: string) => unknown} noteListener Told of each listener that is added.
 * @property {(target: object) => boolean} needsRoute Whether shadow trees may lie on the way.
 * @property {(target: object, state: EventInit & { type: string }, relatedTarget: unknown) => Route} routeOf
 *
 * @typedef {import('./event.js').EventInit} EventInit
 * @typedef {{ target: object | null, relatedTarget: unknown }} Targets
 * @typedef {Targets & { current: object, isInShadow: boolean, path: () => object[] }} Stop An event as one target sees it.
 * @typedef {{ stops: Stop[], afterwards: Targets }} Route
 */

/** A listener option for built-in code, which must be called on an abort despite `stopImmediatePropagation`. */
const unstoppable = Symbol('unstoppable');

/** An entry in a target's list: either a callback that was added, or the place of its `onfoo` handler. */
class Listener {
  capture = false;
  once = false;
  passive = false;
  removed = false;
  isHandler = false;
  unstoppable = false;
  /** @type {(() => Function | null) | null} Set while a handler attribute is still source text. */
  compile = null;

  /** @param {object | null} callback */
  constructor(callback) {
    this.callback = callback;
  }
}

/** @type {EventTree | null} */
let tree = null;
/** @type {WeakMap<object, object> | undefined} The parents of targets that are not in the tree. */
let parents;
/** @type {AnyEvent | undefined} */
let eventBeingHandled;
/** @typedef {import('./listener-list.js').ListenerList<Listener>} List */
/** @type {List} */
const NO_LISTENERS = new ListenerList();

// A base class that returns its argument lets a subclass put private fields on any object, the global one too.
class Adopter {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class ListenerLists extends Adopter {
  /** @type {Record<string, List> | null} */
  #byType = null;

  /** @param {object} target */
  static all(target) {
    return /** @type {ListenerLists} */ (target).#byType ?? {};
  }

  /** @param {object} target */
  static existOn(target) {
    return #byType in behindProxies(target);
  }

  /**
   * @param {object} target
   * @param {string} type
   */
  static get(target, type) {
    if (!(#byType in target)) target = behindProxies(target);
    if (!(#byType in target)) throw new TypeError('Illegal invocation');
    return target.#byType?.[type] ?? NO_LISTENERS;
  }

  /**
   * @param {object} target
   * @param {string} type
   * @param {Listener} listener
   */
  static add(target, type, listener) {
    const lists = /** @type {ListenerLists} */ (#byType in target ? target : behindProxies(target));
    ((lists.#byType ??= Object.create(null))[type] ??= new ListenerList()).add(listener);
  }
}

/**
 * Lets an object that no constructor made, such as the global object, have listeners.
 * @param {object} object
 */
function makeEventTarget(object) {
  return new ListenerLists(object);
}

/** @param {object} source @returns {(target: object) => void} gives a target the listeners that `source` has now */
function copyListeners(source) {
  const all = Object.entries(ListenerLists.all(source)).flatMap(([type, { live }]) =>
    live.map((listener) => ({ type, listener })),
  );
  return (target) => all.forEach(({ type, listener }) => ListenerLists.add(target, type, listener));
}

/** @param {object} target */
function removeAllListeners(target) {
  for (const list of Object.values(ListenerLists.all(target))) list.live.forEach((listener) => list.remove(listener));
}

/** @param {unknown} value */
function isEventTarget(value) {
  return isObject(value) && ListenerLists.existOn(value);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Listener} listener
 */
function addListener(target, type, listener) {
  tree?.noteListener(type);
  ListenerLists.add(target, type, listener);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Listener} listener
 */
function removeListener(target, type, listener) {
  ListenerLists.get(target, type).remove(listener);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Callback | null} callback
 * @param {boolean} capture
 */
function findListener(target, type, callback, capture) {
  return ListenerLists.get(target, type).find(callback, capture);
}

/**
 * The callbacks that listen for `type`, in order.
 * @param {object} target
 * @param {string} type
 */
function listenersOf(target, type) {
  return ListenerLists.get(target, type).live.map((listener) => listener.callback);
}

/**
 * @param {object} target
 * @param {string} type
 */
function hasListeners(target, type) {
  return ListenerLists.get(target, type).size > 0;
}

/**
 * https://dom.spec.whatwg.org/#default-passive-value
 * @param {object} target
 * @param {string} type
 */
function isPassiveByDefault(target, type) {
  const blocksScrolling = type === 'wheel' || type === 'mousewheel' || type === 'touchstart' || type === 'touchmove';
  return blocksScrolling && !!tree?.isScrollRoot(target);
}

// https://dom.spec.whatwg.org/#interface-eventtarget
// A bare call such as `addEventListener(...)` has no `this`, and means the global object.
class EventTarget {
  constructor() {
    makeEventTarget(this);
  }

  /**
   * @param {string} type
   * @param {Callback | null} callback
   * @param {boolean | ListenerOptions} [options]
   */
  addEventListener(type, callback, options = undefined) {
    const member = 'EventTarget.addEventListener';
    const target = this ?? globalThis;
    requireArguments(arguments.length, 2, member);
    type = `${type}`;
    if (callback != null && !isObject(callback)) throw typeError(member, "parameter 2 is not of type 'Object'.");

    const listener = new Listener(callback);
    let passive;
    let signal;
    if (isObject(options)) {
      listener.capture = !!options.capture;
      listener.once = !!options.once;
      passive = options.passive;
      listener.unstoppable = !!options[unstoppable];
      signal = options.signal;
    } else {
      listener.capture = !!options;
    }
    listener.passive = passive === undefined ? isPassiveByDefault(target, type) : !!passive;
    const checked = signal === undefined ? undefined : require('./abort.js').toAbortSignal(signal, member);
    if (checked?.aborted || !callback || findListener(target, type, callback, listener.capture)) return;
    addListener(target, type, listener);
    if (checked) require('./abort.js').onAbort(checked, () => removeListener(target, type, listener));
  }

  /**
   * @param {string} type
   * @param {Callback | null} callback
   * @param {boolean | ListenerOptions} [options]
   */
  removeEventListener(type, callback, options = undefined) {
    const target = this ?? globalThis;
    requireArguments(arguments.length, 2, 'EventTarget.removeEventListener');
    type = `${type}`;
    const listener = findListener(target, type, callback, !!(isObject(options) ? options.capture : options));
    if (listener) removeListener(target, type, listener);
  }

  /** @param {AnyEvent} event */
  dispatchEvent(event) {
    const member = 'EventTarget.dispatchEvent';
    requireArguments(arguments.length, 1, member);
    if (!isEvent(event)) throw typeError(member, "parameter 1 is not of type 'Event'.");
    const state = stateOf(event);
    if (state.path && host.errorsHaveCodes) {
      const error = new Error(`The event "${state.type}" is already being dispatched`);
      throw Object.assign(error, { code: 'ERR_EVENT_RECURSION' });
    }
    if (state.path || !state.initialized) {
      const problem = state.path ? 'The event is already being dispatched.' : 'The event provided is uninitialized.';
      throw domException(member, problem, 'InvalidStateError');
    }
    state.trusted = false;
    return dispatch(this ?? globalThis, event);
  }
}

defineInterface(EventTarget);

/**
 * Dispatches an event on behalf of the platform.
 * @param {object} target
 * @param {AnyEvent} event
 * @param {object} [shownTarget] What `event.target` says: the window's `load` names the document.
 * @param {object} [barrier] The path ends just before this ancestor.
 * @returns {boolean} false if a listener cancelled it
 */
function fire(target, event, shownTarget = target, barrier = undefined) {
  stateOf(event).trusted = true;
  return dispatch(target, event, shownTarget, barrier);
}

/**
 * As `fire`, for an event whose listeners must not fail.
 * @param {object} target
 * @param {AnyEvent} event
 * @returns {boolean} whether a listener threw
 */
function fireAndWatch(target, event) {
  const state = stateOf(event);
  state.didListenerThrow = false;
  fire(target, event);
  return state.didListenerThrow;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @param {object} target
 * @param {AnyEvent} event
 * @param {object} [shownTarget]
 * @param {object} [barrier]
 * @returns {boolean} false if a listener cancelled it
 */
function dispatch(target, event, shownTarget = target, barrier = undefined) {
  const state = stateOf(event);
  const route = tree?.needsRoute(target) ? tree.routeOf(target, state, state.relatedTarget) : null;
  const path = route ? route.stops.map((stop) => stop.current) : [target];
  for (let parent = !route && tree?.parentOf(target, event); parent; parent = tree?.parentOf(parent, event)) {
    path[path.length] = parent;
  }
  for (let parent = parents?.get(target); parent; parent = parents?.get(parent)) path[path.length] = parent;
  if (barrier && path.includes(barrier)) path.length = path.indexOf(barrier);
  /** @param {number} i A shadow host is a target too. */
  const isTarget = (i) => (route ? route.stops[i].target === path[i] : i === 0);
  let activation;
  for (let i = 0; state.type === 'click' && i < path.length && !activation; i++) {
    if (state.bubbles || isTarget(i)) activation = tree?.activationOf(path[i], event);
  }

  state.path = path;
  state.target = shownTarget;
  activation?.before?.();
  if (host.dispatchesAtTargetOnly) {
    state.stopped = state.stoppedImmediately;
    notify(target, event, PHASES.AT_TARGET, undefined);
  } else {
    for (let i = path.length - 1; i >= 0; i--) {
      if (route) state.arrive(route.stops[i]);
      notify(path[i], event, isTarget(i) ? PHASES.AT_TARGET : PHASES.CAPTURING_PHASE, true);
    }
    for (let i = 0; i < path.length; i++) {
      if (route) state.arrive(route.stops[i]);
      if (isTarget(i)) notify(path[i], event, PHASES.AT_TARGET, false);
      else if (state.bubbles) notify(path[i], event, PHASES.BUBBLING_PHASE, false);
    }
    if (route)
      Object.assign(state, {
        target: route.afterwards.target,
        relatedTarget: route.afterwards.relatedTarget,
        stop: null,
      });
    state.stopped = state.stoppedImmediately = false;
  }
  state.endDispatch();

  if (state.canceled) activation?.canceled?.();
  else activation?.run();
  return !state.canceled;
}

/**
 * Calls the listeners of one target on the path.
 * @param {object} target
 * @param {AnyEvent} event
 * @param {number} phase
 * @param {boolean | undefined} capture Which kind of listener to call; undefined for both.
 */
function notify(target, event, phase, capture) {
  const state = stateOf(event);
  if (state.stopped) return;
  const listeners = ListenerLists.get(target, state.type).entries;
  state.phase = phase;
  state.currentTarget = target;
  for (let i = 0, { length } = listeners; i < length; i++) {
    const listener = listeners[i];
    if (state.stoppedImmediately && !listener.unstoppable) continue;
    if (listener.removed || (capture !== undefined && capture !== listener.capture)) continue;
    if (listener.once) removeListener(target, state.type, listener);

    const outerEvent = eventBeingHandled;
    if (!state.stop?.isInShadow) eventBeingHandled = event;
    state.inPassiveListener = listener.passive;
    if (listener.isHandler) callHandler(target, listener, event);
    else if (typeof listener.callback === 'function') callListener(listener.callback, target, [event], state);
    else
      callListener(
        host.awaitsHandleEvent ? awaitHandleEvent : callHandleEvent,
        undefined,
        [listener.callback, event],
        state,
      );
    state.inPassiveListener = false;
    eventBeingHandled = outerEvent;
    // In Node, only the first listener sees an event that is being dispatched.
    if (host.dispatchesAtTargetOnly) state.endDispatch();
  }
}

/**
 * Runs inside `callListener`, since looking the method up can throw too.
 * @param {{ handleEvent: Function }} listener
 * @param {AnyEvent} event
 */
function callHandleEvent(listener, event) {
  const { handleEvent } = listener;
  if (typeof handleEvent === 'function') return apply(handleEvent, listener, [event]);
  // Chromium reports no error for this, but counts it as one.
  if (stateOf(event).didListenerThrow === false) stateOf(event).didListenerThrow = true;
}

/** @param {{ handleEvent: Function }} listener @param {AnyEvent} event */
async function awaitHandleEvent(listener, event) {
  await callHandleEvent(listener, event);
}

/**
 * @param {Function} callback
 * @param {unknown} thisArg
 * @param {unknown[]} args
 * @param {ReturnType<typeof stateOf>} state
 */
function callListener(callback, thisArg, args, state) {
  if (state.didListenerThrow === undefined) return (host.callListener ?? invoke)(callback, thisArg, args);
  const returned = invoke(() => [apply(callback, thisArg, args)], undefined, []);
  if (!returned) state.didListenerThrow = true;
  return returned?.[0];
}

/**
 * https://html.spec.whatwg.org/#the-event-handler-processing-algorithm
 * @param {object} target
 * @param {Listener} listener
 * @param {AnyEvent} event
 */
function callHandler(target, listener, event) {
  const handler = compiledHandler(listener);
  if (typeof handler !== 'function') return;
  const state = stateOf(event);
  if (target === globalThis && state.type === 'error' && event instanceof require('./event-types.js').ErrorEvent) {
    const { message, filename, lineno, colno, error } = event;
    if (invoke(handler, target, [message, filename, lineno, colno, error]) === true) state.cancel();
  } else if (callListener(handler, target, [event], state) === false) {
    state.cancel();
  }
}

/** @param {Listener} listener */
function compiledHandler(listener) {
  const { compile } = listener;
  if (compile) {
    listener.compile = null;
    listener.callback = compile();
  }
  return listener.callback;
}

/**
 * @param {object} target
 * @param {string} type
 */
function findHandler(target, type) {
  return ListenerLists.get(target, type).entries.find((listener) => listener.isHandler && !listener.removed);
}

/**
 * @param {object} target
 * @param {string} type
 */
function getEventHandler(target, type) {
  const listener = findHandler(target, type);
  return listener ? compiledHandler(listener) : null;
}

/**
 * A handler keeps its place among the listeners until it is cleared.
 * @param {object} target
 * @param {string} type
 * @param {unknown} handler Anything but an object clears it.
 * @param {(() => Function | null) | null} [compile] In place of `handler`, makes it when it is first needed.
 *   It reports its own syntax error, and then returns null.
 */
function setEventHandler(target, type, handler, compile = null) {
  const callback = isObject(handler) ? handler : null;
  let listener = findHandler(target, type);
  if (!callback && !compile) {
    if (listener) removeListener(target, type, listener);
    return;
  }
  if (!listener) {
    listener = new Listener(null);
    listener.isHandler = true;
    addListener(target, type, listener);
  }
  listener.callback = callback;
  listener.compile = compile;
}

/** @type {Map<string, PropertyDescriptor>} Shared, since several interfaces have the same hundred handlers. */
const handlerProperties = new Map();

/**
 * Defines `onfoo` for each type `foo`.
 * @param {object} object A prototype, or the global object.
 * @param {readonly string[]} types
 */
function defineEventHandlers(object, types) {
  for (const type of types) {
    const property = handlerProperties.get(type) ?? {
      get() {
        return getEventHandler(this ?? globalThis, type);
      },
      set(handler) {
        setEventHandler(this ?? globalThis, type, handler);
      },
      enumerable: true,
      configurable: true,
    };
    handlerProperties.set(type, property);
    Object.defineProperty(object, `on${type}`, property);
  }
}

/** @param {EventTree} eventTree */
function setEventTree(eventTree) {
  tree = eventTree;
}

/** Has events go on from `target` to `parent`. @param {object} target @param {object} parent */
function setParent(target, parent) {
  (parents ??= new WeakMap()).set(target, parent);
}

/** The value of `window.event`. */
function currentEvent() {
  return eventBeingHandled;
}

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  copyListeners,
  currentEvent,
  defineEventHandlers,
  dispatch,
  fire,
  fireAndWatch,
  getEventHandler,
  hasListeners,
  isEventTarget,
  listenersOf,
  makeEventTarget,
  removeAllListeners,
  setEventHandler,
  setEventTree,
  setParent,
  stateOf,
  unstoppable,
};
