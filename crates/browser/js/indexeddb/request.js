'use strict';
// https://w3c.github.io/IndexedDB/#request-api

const { Event, EventTarget, defineEventHandlers, fireAndWatch, setParent } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal, toDictionary } = require('#web/webidl.js');
const { domException } = require('../base/idl.js');

/** What the program sees of a request. */
class Request {
  isDone = false;
  /** @type {unknown} */
  result = undefined;
  /** @type {object | null} */
  error = null;

  /**
   * @param {object | null} source Null for a request to open or delete a database.
   * @param {object | null} transaction
   */
  constructor(source, transaction) {
    this.source = source;
    this.transaction = transaction;
    this.target = new (source ? IDBRequest : IDBOpenDBRequest)(internal, this);
    if (transaction) setParent(this.target, transaction);
  }

  /**
   * @param {unknown} result
   * @returns {boolean} whether a listener threw
   */
  succeed(result, event = new Event('success')) {
    this.isDone = true;
    this.result = result;
    this.error = null;
    return fireAndWatch(this.target, event);
  }

  /** @param {object} error */
  fail(error) {
    const event = new Event('error', { bubbles: true, cancelable: true });
    this.isDone = true;
    this.result = undefined;
    this.error = error;
    return { threw: fireAndWatch(this.target, event), isHandled: event.defaultPrevented };
  }
}

class IDBRequest extends EventTarget {
  #request;

  /** @param {symbol} key @param {Request} request */
  constructor(key, request) {
    requireInternal(key, new.target.name);
    super();
    this.#request = request;
  }

  /** @param {'result' | 'error'} name */
  #outcome(name) {
    if (this.#request.isDone) return this.#request[name];
    const message = `Failed to read the '${name}' property from 'IDBRequest': The request has not finished.`;
    throw domException('InvalidStateError', message);
  }

  get result() {
    return this.#outcome('result');
  }

  get error() {
    return this.#outcome('error');
  }

  get source() {
    return this.#request.source;
  }

  get transaction() {
    return this.#request.transaction;
  }

  get readyState() {
    return this.#request.isDone ? 'done' : 'pending';
  }
}

class IDBOpenDBRequest extends IDBRequest {}

class IDBVersionChangeEvent extends Event {
  #oldVersion;
  #newVersion;

  /**
   * @param {string} type
   * @param {import('#web/event.js').EventInit & { oldVersion?: number, newVersion?: number | null }} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'IDBVersionChangeEvent');
    super(type, init);
    const { newVersion, oldVersion } = toDictionary(init, 'IDBVersionChangeEvent');
    this.#oldVersion = Math.trunc(Number(oldVersion)) || 0;
    this.#newVersion = newVersion == null ? null : Math.trunc(Number(newVersion)) || 0;
  }

  get oldVersion() {
    return this.#oldVersion;
  }

  get newVersion() {
    return this.#newVersion;
  }

  get dataLoss() {
    return 'none';
  }

  get dataLossMessage() {
    return '';
  }
}

/** @param {string} type @param {number[]} versions The old and the new, which is 0 for a deletion. */
const versionChange = (type, [oldVersion, newVersion]) =>
  new IDBVersionChangeEvent(type, { oldVersion, newVersion: newVersion || null });

defineInterface(IDBRequest);
defineInterface(IDBOpenDBRequest);
defineInterface(IDBVersionChangeEvent);
defineEventHandlers(IDBRequest.prototype, ['success', 'error']);
defineEventHandlers(IDBOpenDBRequest.prototype, ['blocked', 'upgradeneeded']);

module.exports = { IDBOpenDBRequest, IDBRequest, IDBVersionChangeEvent, Request, versionChange };
