'use strict';
// https://w3c.github.io/IndexedDB/#transaction-lifecycle
//
// A transaction that has started has a copy of its stores to itself. So each operation is carried out as soon as it
// can be, and only its event waits for the reply.

const { Event, EventTarget, defineEventHandlers, fire, setParent } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError, domException } = require('../base/idl.js');
const { beforeDisconnect, isClosed, receivers } = require('../storage/client.js');
const { queueTask } = require('../tasks.native');
const backend = require('./backend.native');
const { Request } = require('./request.js');
const { named, namesOf } = require('./schema.js');

/**
 * @import { Connection } from './database.js'
 * @import { Store } from './schema.js'
 * @typedef {{ error: object } | (() => unknown)} Outcome An error, or how to make the result for its event.
 * @typedef {{ request: Request | null, operation: () => Outcome, outcome: Outcome | null, next: Step | null }} Step
 */

const FINISHED = 'The transaction has finished.';

class Transaction {
  /** @type {'active' | 'inactive' | 'committing' | 'finished'} */
  state = 'active';
  /** @type {object | null} */
  error = null;
  /** @type {Map<Store, object>} */
  handles = new Map();
  /** @type {Step | null} The first of the list of steps whose event is still to come. */
  #first = null;
  /** @type {Step | null} */
  #last = null;
  /** @type {Step | null} The first step that has not been carried out. */
  #waiting = null;
  #hasStarted = false;
  #isCommitSent = false;
  #commitWhenPossible = () => this.#advance();

  /**
   * @param {Connection} connection
   * @param {number} id
   * @param {Store[] | null} scope Null for an upgrade, which has all stores.
   * @param {string} mode
   */
  constructor(connection, id, scope, mode, durability = 'default') {
    this.connection = connection;
    this.id = id;
    this.scope = scope;
    this.mode = mode;
    this.durability = durability;
    this.target = new IDBTransaction(internal, this);
    setParent(this.target, connection.target);
    receivers.set(id, (kind) => this.#onReply(kind));
    connection.transactions++;
  }

  get stores() {
    return this.scope ?? this.connection.schema.stores;
  }

  /** @param {Store} store @returns {object} */
  handleFor(store) {
    const handle = this.handles.get(store) ?? new (require('./object-store.js').IDBObjectStore)(internal, this, store);
    this.handles.set(store, handle);
    return handle;
  }

  /** Why no request can be made now. */
  inactivity() {
    if (this.state === 'active' && !isClosed()) return undefined;
    return this.state === 'inactive' ? 'The transaction is not active.' : FINISHED;
  }

  /** @param {string} member */
  requireActive(member) {
    const problem = this.inactivity();
    if (problem) throw domError('TransactionInactiveError', member, problem);
  }

  /**
   * @param {Request | null} request Null for a step that has no event, and aborts the transaction if it fails.
   * @param {boolean} writes
   * @param {() => Outcome} operation
   */
  add(request, writes, operation) {
    const step = { request, operation, outcome: null, next: null };
    if (this.#first && this.#last) this.#last.next = step;
    else this.#first = step;
    this.#last = step;
    this.#waiting ??= step;
    backend.request(this.connection.database, this.id, writes);
    this.#advance();
  }

  /** @param {object} source @param {boolean} writes @param {() => Outcome} operation */
  request(source, writes, operation) {
    const request = new Request(source, this.target);
    this.add(request, writes, operation);
    return request.target;
  }

  /** With nothing more to wait for, it commits. */
  deactivate() {
    if (this.state !== 'active') return;
    this.state = 'inactive';
    if (!this.#first) this.commit();
  }

  commit() {
    this.state = 'committing';
    beforeDisconnect.add(this.#commitWhenPossible);
    this.#advance();
    if (!this.#hasStarted) backend.commit(this.connection.database, this.id, undefined);
  }

  /** @param {object | null} error */
  abort(error) {
    [this.state, this.error] = ['finished', error];
    if (!this.scope) this.connection.undoUpgrade();
    for (let step = this.#first; step; step = step.next) {
      const { request } = step;
      const message = 'The transaction was aborted, so the request cannot be fulfilled.';
      if (request) queueTask('database-access', () => void request.fail(domException('AbortError', message)));
    }
    this.#first = this.#last = this.#waiting = null;
    backend.abort(this.connection.database, this.id);
  }

  /** @param {boolean} threw Whether a listener of the event that has just been fired did so. @param {string} [event] */
  afterEvent(threw, event = 'event') {
    if (threw && this.state === 'active')
      this.abort(domException('AbortError', `Uncaught exception in ${event} handler.`));
    this.deactivate();
  }

  /** Carries out the steps that wait, and then a commit that has been asked for. */
  #advance() {
    const { database, schema } = this.connection;
    if (!(this.#hasStarted ||= backend.hasStarted(database, this.id))) return;
    for (; this.#waiting; this.#waiting = this.#waiting.next) this.#waiting.outcome = this.#waiting.operation();
    if (this.state !== 'committing' || this.#isCommitSent) return;
    this.#isCommitSent = true;
    for (let step = this.#first; step; step = step.next) if (typeof step.outcome !== 'function') return;
    backend.commit(database, this.id, this.scope ? undefined : JSON.stringify(schema));
  }

  /** @param {string} kind */
  #onReply(kind) {
    if (kind === 'complete' || kind === 'abort') return this.#finish(kind);
    if (this.state === 'finished') return;
    this.#advance();
    if (!this.#first?.outcome) return;
    const { request, outcome, next } = this.#first;
    this.#first = next;
    if (this.state === 'inactive') this.state = 'active';
    if (typeof outcome === 'function') return this.afterEvent(!!request?.succeed(outcome()));
    const { threw, isHandled } = request?.fail(outcome.error) ?? {};
    if (this.state === 'committing' || (this.state === 'active' && !threw && !isHandled)) this.abort(outcome.error);
    this.afterEvent(!!threw);
  }

  /** @param {string} type */
  #finish(type) {
    this.state = 'finished';
    receivers.delete(this.id);
    beforeDisconnect.delete(this.#commitWhenPossible);
    const { connection } = this;
    if (!this.scope) connection.upgrade = null;
    connection.transactions--;
    connection.closeIfDue();
    fire(this.target, new Event(type, { bubbles: type === 'abort' }));
    if (!this.scope) connection.request.transaction = null;
  }
}

class IDBTransaction extends EventTarget {
  #transaction;

  /** @param {symbol} key @param {Transaction} transaction */
  constructor(key, transaction) {
    requireInternal(key, 'IDBTransaction');
    super();
    this.#transaction = transaction;
  }

  get objectStoreNames() {
    return namesOf(this.#transaction.stores);
  }

  get mode() {
    return this.#transaction.mode;
  }

  get durability() {
    return this.#transaction.durability;
  }

  /** @returns {object} */
  get db() {
    return this.#transaction.connection.target;
  }

  get error() {
    return this.#transaction.error;
  }

  /** @param {string} name */
  objectStore(name) {
    const [transaction, member] = [this.#transaction, 'IDBTransaction.objectStore'];
    requireArguments(arguments.length, 1, member);
    const store = named(transaction.stores, `${name}`);
    if (transaction.inactivity() === FINISHED) throw domError('InvalidStateError', member, FINISHED);
    if (!store) throw domError('NotFoundError', member, 'The specified object store was not found.');
    return transaction.handleFor(store);
  }

  commit() {
    const problem = this.#transaction.inactivity();
    if (problem) throw domError('InvalidStateError', 'IDBTransaction.commit', problem);
    this.#transaction.commit();
  }

  abort() {
    if (this.#transaction.inactivity() === FINISHED)
      throw domError('InvalidStateError', 'IDBTransaction.abort', FINISHED);
    this.#transaction.abort(null);
  }
}

defineInterface(IDBTransaction);
defineEventHandlers(IDBTransaction.prototype, ['abort', 'complete', 'error']);

module.exports = { IDBTransaction, Transaction };
