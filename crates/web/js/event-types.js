'use strict';
// The kinds of event that the loop itself fires.

const { Event } = require('./event.js');
const { defineInterface, isObject, requireArguments, toSequence, typeError } = require('./webidl.js');

/**
 * @typedef {import('./event.js').EventInit & {
 *   message?: string, filename?: string, lineno?: number, colno?: number, error?: unknown
 * }} ErrorEventInit
 */

// https://html.spec.whatwg.org/#errorevent
class ErrorEvent extends Event {
  #message;
  #filename;
  #lineno;
  #colno;
  #error;

  /**
   * @param {string} type
   * @param {ErrorEventInit} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'ErrorEvent');
    super(type, init);
    this.#message = `${init?.message ?? ''}`;
    this.#filename = `${init?.filename ?? ''}`;
    this.#lineno = (init?.lineno ?? 0) >>> 0;
    this.#colno = (init?.colno ?? 0) >>> 0;
    this.#error = init?.error;
  }

  get message() {
    return this.#message;
  }

  get filename() {
    return this.#filename;
  }

  get lineno() {
    return this.#lineno;
  }

  get colno() {
    return this.#colno;
  }

  get error() {
    return this.#error;
  }
}

defineInterface(ErrorEvent);

/**
 * @typedef {import('./event.js').EventInit & {
 *   data?: unknown, origin?: string, lastEventId?: string, source?: object | null, ports?: Iterable<object>
 * }} MessageEventInit
 */

/** @type {(data: unknown, init: MessageEventInit) => MessageEvent} Unlike the constructor, keeps undefined data. */
let createMessageEvent;

// https://html.spec.whatwg.org/#messageevent
class MessageEvent extends Event {
  /** @type {unknown} */
  #data;
  #origin;
  #lastEventId;
  #source;
  #ports;

  static {
    createMessageEvent = (data, init) => {
      const event = new MessageEvent('message', init);
      event.#data = data;
      return event;
    };
  }

  /**
   * @param {string} type
   * @param {MessageEventInit} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'MessageEvent');
    super(type, init);
    this.#data = init?.data ?? null;
    this.#origin = `${init?.origin ?? ''}`;
    this.#lastEventId = `${init?.lastEventId ?? ''}`;
    this.#source = init?.source ?? null;
    this.#ports = Object.freeze(toSequence(init?.ports ?? [], 'MessageEvent'));
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    return this.#ports;
  }
}

defineInterface(MessageEvent);

/**
 * @typedef {import('./event.js').EventInit & {
 *   promise?: object, reason?: unknown
 * }} PromiseRejectionEventInit
 */

// https://html.spec.whatwg.org/#promiserejectionevent
class PromiseRejectionEvent extends Event {
  #promise;
  #reason;

  /**
   * @param {string} type
   * @param {PromiseRejectionEventInit} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'PromiseRejectionEvent');
    super(type, init);
    if (!isObject(init?.promise)) throw typeError('PromiseRejectionEvent', "The member 'promise' is required.");
    this.#promise = init.promise;
    this.#reason = init.reason;
  }

  get promise() {
    return this.#promise;
  }

  get reason() {
    return this.#reason;
  }
}

defineInterface(PromiseRejectionEvent);

module.exports = { ErrorEvent, MessageEvent, PromiseRejectionEvent, createMessageEvent };
