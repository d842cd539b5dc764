'use strict';
// MessagePort, which in Node is an EventTarget with the methods of an emitter too.

const { createMessageEvent } = require('#web/event-types.js');
const {
  CustomEvent,
  Event,
  EventTarget,
  dispatch,
  getEventHandler,
  listenersOf,
  setEventHandler,
} = require('#web/events.js');
const { dataCloneError, deserialize, serialize, setPortTransfer } = require('#web/structured-clone.js');
const { defineInterface, inspectCustom, internal, isObject } = require('#web/webidl.js');
const { pack, unpack } = require('#web/port-message.js');
const { codedError } = require('../internal/errors.js');
const native = require('./ports.native');

/** @import { Listener } from '../events/types.js' */
/** @import { Message } from '#web/port-message.js' */

const MEMBER = 'MessagePort.postMessage';

/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/** Undefined if `list` is not a valid iterable. Exceptions from its own methods propagate. @param {any} list */
function readIterable(list) {
  const iterator = typeof list[Symbol.iterator] === 'function' ? list[Symbol.iterator]() : undefined;
  if (typeof iterator?.next !== 'function') return undefined;
  for (const items = []; ;) {
    const step = iterator.next();
    if (typeof step !== 'object' || step === null) return undefined;
    if (step.done) return items;
    items.push(step.value);
  }
}

/** @param {any} given @returns {unknown[]} */
function readTransferList(given) {
  const list = isObject(given) && !(Symbol.iterator in given) ? Reflect.get(given, 'transfer') : given;
  if (list == null && (list !== null || given === null)) return [];
  const items = isObject(list) && readIterable(list);
  if (items) return items;
  const name = list === given ? 'transferList' : 'options.transfer';
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
}

/** @param {unknown[]} list @param {MessagePort} sender */
function checkTransferList(list, sender) {
  for (const [index, item] of list.entries()) {
    const isPort = MessagePort.is(item);
    const problem =
      (isObject(item) && untransferable.has(item) && 'Cannot transfer object of unsupported type.') ||
      (!isPort && !(item instanceof ArrayBuffer) && 'Found invalid object in transferList.') ||
      (item === sender && 'Transfer list contains source port') ||
      (isPort && !native.isOpen(idOf(item)) && 'MessagePort in transfer list is already detached') ||
      (list.indexOf(item) < index && `Transfer list contains duplicate ${isPort ? 'MessagePort' : 'ArrayBuffer'}`);
    if (problem) throw dataCloneError(MEMBER, problem);
  }
}

/** @type {(port: MessagePort) => number} */
let idOf;

class MessagePort extends EventTarget {
  #id;
  #isReferenced = false;
  #hasListeners = false;
  /** From each wrapper that `on` or `once` added to the program's listener. @type {WeakMap<object, Listener>} */
  #originals = new WeakMap();

  static {
    idOf = (port) => port.#id;
  }

  /** @param {symbol} key @param {number} id */
  constructor(key, id) {
    if (key !== internal) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    super();
    this.#id = id;
    native.adopt(id, (message) => this.#receive(message));
  }

  /** @param {unknown} value @returns {value is MessagePort} */
  static is(value) {
    return isObject(value) && #id in value;
  }

  /** @param {Message | undefined} message */
  #receive(message) {
    if (!message) return void dispatch(this, new Event('close'));
    const { data, ports } = deserialize(unpack(message));
    dispatch(this, createMessageEvent(data, { ports }));
    this.#followListeners();
  }

  /** A port delivers, and keeps the loop alive, from its first listener for messages until its last is gone. */
  #followListeners() {
    const hasListeners = listenersOf(this, 'message').length > 0;
    if (hasListeners === this.#hasListeners) return;
    this.#hasListeners = hasListeners;
    native.setStarted(this.#id, hasListeners);
    native.setReferenced(this.#id, (this.#isReferenced = hasListeners));
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer = undefined) {
    if (arguments.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', `Not enough arguments to ${MEMBER}`);
    post(this, value, readTransferList(transfer));
  }

  start() {
    native.setStarted(this.#id, true);
  }

  /** @param {Listener} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    native.close(this.#id);
  }

  ref() {
    native.setReferenced(this.#id, (this.#isReferenced = true));
  }

  unref() {
    native.setReferenced(this.#id, (this.#isReferenced = false));
  }

  hasRef() {
    return this.#isReferenced && native.isOpen(this.#id);
  }

  /** @type {InstanceType<typeof EventTarget>['addEventListener']} */
  addEventListener(type, listener, options) {
    super.addEventListener(type, listener, options);
    this.#followListeners();
  }

  /** @type {InstanceType<typeof EventTarget>['removeEventListener']} */
  removeEventListener(type, listener, options) {
    super.removeEventListener(type, listener, options);
    this.#followListeners();
  }

  get onmessage() {
    return getEventHandler(this, 'message');
  }

  set onmessage(handler) {
    setEventHandler(this, 'message', typeof handler === 'function' ? handler : null);
    this.#followListeners();
  }

  get onmessageerror() {
    return getEventHandler(this, 'messageerror');
  }

  set onmessageerror(handler) {
    setEventHandler(this, 'messageerror', handler);
  }

  /** @param {string} type @param {Listener} listener @param {boolean} once */
  #listen(type, listener, once) {
    if (this.#wrapperOf(type, listener)) return this;
    /** @param {any} event */
    const wrapper = (event) => {
      if (once) this.#followListeners();
      return listener.call(this, 'detail' in event ? event.detail : 'data' in event ? event.data : event);
    };
    this.#originals.set(wrapper, listener);
    this.addEventListener(type, wrapper, { once });
    return this;
  }

  /** @param {string} type @param {Listener} listener */
  #wrapperOf(type, listener) {
    return listenersOf(this, type).find((each) => each && this.#originals.get(each) === listener);
  }

  /** @param {string} type @param {Listener} listener */
  on(type, listener) {
    return this.#listen(type, listener, false);
  }

  /** @param {string} type @param {Listener} listener */
  once(type, listener) {
    return this.#listen(type, listener, true);
  }

  /** @param {string} type @param {Listener} listener */
  off(type, listener) {
    this.removeEventListener(type, /** @type {Listener} */ (this.#wrapperOf(type, listener) ?? listener));
    return this;
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const name of type === undefined ? this.eventNames() : [type]) {
      setEventHandler(this, name, null);
      for (const listener of listenersOf(this, name))
        this.removeEventListener(name, /** @type {Listener} */ (listener));
    }
    this.#followListeners();
    return this;
  }

  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    const isHeard = this.listenerCount(type) > 0;
    dispatch(this, type === 'message' ? createMessageEvent(value, {}) : new CustomEvent(type, { detail: value }));
    return isHeard;
  }

  /** @param {string} type */
  listenerCount(type) {
    return listenersOf(this, type).length;
  }

  eventNames() {
    return ['message', 'messageerror', 'close'].filter((type) => this.listenerCount(type) > 0);
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    this.getMaxListeners = () => limit;
  }

  getMaxListeners() {
    return 10;
  }

  [inspectCustom]() {
    const isOpen = native.isOpen(this.#id);
    return `MessagePort [EventTarget] { active: ${isOpen}${isOpen ? `, refed: ${this.#isReferenced}` : ''} }`;
  }
}

const { on, off } = MessagePort.prototype;
Object.assign(MessagePort.prototype, { addListener: on, removeListener: off });
Object.defineProperty(MessagePort.prototype, Symbol.toStringTag, { value: 'EventTarget', configurable: true });

/** @param {number} id */
const adopt = (id) => new MessagePort(internal, id);

/** @param {MessagePort} port @param {unknown} value @param {unknown[]} transfer @param {string} [noun] For reports. */
function post(port, value, transfer, noun) {
  checkTransferList(transfer, port);
  if (native.post(idOf(port), pack(serialize(value, transfer, MEMBER)), noun)) return;
  require('../internal/warnings.js').emitWarning(
    'The target port was posted to itself, and the communication channel was lost',
  );
}

/** Takes the next message now, without an event. @param {MessagePort} port */
function receive(port) {
  const message = native.take(idOf(port));
  return message && { message: deserialize(unpack(message)).data };
}

class MessageChannel {
  constructor() {
    const [first, second] = native.openChannel();
    this.port1 = adopt(first);
    this.port2 = adopt(second);
  }
}

defineInterface(MessageChannel);
setPortTransfer({
  isPort: MessagePort.is,
  isDetached: (port) => !native.isOpen(idOf(/** @type {MessagePort} */ (port))),
  detach: (port) => native.detach(idOf(/** @type {MessagePort} */ (port))),
  adopt,
});

module.exports = { MessageChannel, MessagePort, adopt, post, readTransferList, receive, untransferable };
