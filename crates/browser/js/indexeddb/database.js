'use strict';
// https://w3c.github.io/IndexedDB/#database-interface

const { EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const {
  defineInterface,
  internal,
  requireArguments,
  requireInternal,
  toDictionary,
  typeError,
} = require('#web/webidl.js');
const { domError, toKeyword } = require('../base/idl.js');
const { afterCheckpoint } = require('../storage.native');
const { clientId, isClosed, receivers } = require('../storage/client.js');
const backend = require('./backend.native');
const { isValidKeyPath, toKeyPath } = require('./key-path.js');
const { versionChange } = require('./request.js');
const { named, namesOf, parseSchema, saveSchema } = require('./schema.js');
const { Transaction } = require('./transaction.js');

class Connection {
  isClosePending = false;
  /** How many of its transactions have not finished. */
  transactions = 0;
  /** @type {Transaction | null} */
  upgrade = null;
  undoUpgrade = () => {};

  /**
   * @param {import('./request.js').Request} request What has opened it.
   * @param {number} id
   * @param {number} database
   * @param {string} name
   * @param {number} version
   */
  constructor(request, id, database, name, version) {
    this.request = request;
    this.id = id;
    this.database = database;
    this.name = name;
    this.version = version;
    this.schema = parseSchema(backend.schemaOf(database));
    this.target = new IDBDatabase(internal, this);
  }

  /** @param {number} version @param {number} id Of the transaction. */
  beginUpgrade(version, id) {
    const [oldVersion, restoreSchema] = [this.version, saveSchema(this.schema)];
    this.version = version;
    this.undoUpgrade = () => {
      this.version = oldVersion;
      restoreSchema();
    };
    return (this.upgrade = new Transaction(this, id, null, 'versionchange'));
  }

  /** @param {number[]} versions */
  onVersionChange(versions) {
    if (this.isClosePending && this.transactions === 0) return;
    // As in Chromium, one that is closing blocks the change only if it was too busy to hear of it.
    const wasClosePending = this.isClosePending;
    if (!wasClosePending) fire(this.target, versionChange('versionchange', versions));
    if (wasClosePending || !this.isClosePending) backend.stayOpen(this.database);
  }

  close() {
    if (this.isClosePending) return;
    this.isClosePending = true;
    this.closeIfDue();
  }

  closeIfDue() {
    if (!this.isClosePending || this.transactions > 0) return;
    backend.close(this.database, this.id);
    if (!this.request.transaction) receivers.delete(this.id);
  }

  /** @param {string} member */
  activeUpgrade(member) {
    if (!this.upgrade)
      throw domError('InvalidStateError', member, 'The database is not running a version change transaction.');
    this.upgrade.requireActive(member);
    return this.upgrade;
  }
}

class IDBDatabase extends EventTarget {
  #connection;

  /** @param {symbol} key @param {Connection} connection */
  constructor(key, connection) {
    requireInternal(key, 'IDBDatabase');
    super();
    this.#connection = connection;
  }

  get name() {
    return this.#connection.name;
  }

  get version() {
    return this.#connection.version;
  }

  get objectStoreNames() {
    return namesOf(this.#connection.schema.stores);
  }

  /**
   * @param {string | Iterable<string>} storeNames
   * @param {string} [mode]
   * @param {{ durability?: string }} [options]
   * @returns {object}
   */
  transaction(storeNames, mode = 'readonly', options = undefined) {
    const [connection, member] = [this.#connection, 'IDBDatabase.transaction'];
    requireArguments(arguments.length, 1, member);
    const names = new Set([toKeyPath(storeNames)].flat());
    mode = toKeyword(mode, ['readonly', 'readwrite', 'versionchange'], 'IDBTransactionMode', member);
    const { durability: given = 'default' } = toDictionary(options, member);
    const place = "'durability' property from 'IDBTransactionOptions'";
    const durability = toKeyword(given, ['default', 'strict', 'relaxed'], 'IDBTransactionDurability', member, place);
    if (connection.upgrade) throw domError('InvalidStateError', member, 'A version change transaction is running.');
    if (connection.isClosePending || isClosed()) {
      throw domError('InvalidStateError', member, 'The database connection is closing.');
    }
    const scope = [...names].flatMap((name) => named(connection.schema.stores, name) ?? []);
    if (scope.length < names.size)
      throw domError('NotFoundError', member, 'One of the specified object stores was not found.');
    if (scope.length === 0) throw domError('InvalidAccessError', member, 'The storeNames parameter was empty.');
    if (mode === 'versionchange') {
      throw typeError(member, "The mode provided ('versionchange') is not one of 'readonly' or 'readwrite'.");
    }
    const ids = scope.map((store) => store.id);
    const id = backend.begin(clientId(), connection.database, ids, mode === 'readwrite');
    const transaction = new Transaction(connection, id, scope, mode, durability);
    afterCheckpoint(() => transaction.deactivate());
    return transaction.target;
  }

  close() {
    this.#connection.close();
  }

  /**
   * @param {string} name
   * @param {{ keyPath?: unknown, autoIncrement?: boolean }} [options]
   */
  createObjectStore(name, options = undefined) {
    const [{ schema }, member] = [this.#connection, 'IDBDatabase.createObjectStore'];
    requireArguments(arguments.length, 1, member);
    name = `${name}`;
    const { autoIncrement, keyPath: given } = toDictionary(options, member);
    const keyPath = given == null ? null : toKeyPath(given);
    const transaction = this.#connection.activeUpgrade(member);
    if (keyPath !== null && !isValidKeyPath(keyPath)) {
      throw domError('SyntaxError', member, 'The keyPath option is not a valid key path.');
    }
    if (named(schema.stores, name)) {
      throw domError('ConstraintError', member, 'An object store with the specified name already exists.');
    }
    if (autoIncrement && (keyPath === '' || Array.isArray(keyPath))) {
      const problem = 'The autoIncrement option was set but the keyPath option was empty or an array.';
      throw domError('InvalidAccessError', member, problem);
    }
    const store = { id: ++schema.lastId, name, keyPath, autoIncrement: !!autoIncrement, indexes: [] };
    schema.stores = [...schema.stores, store];
    return transaction.handleFor(store);
  }

  /** @param {string} name */
  deleteObjectStore(name) {
    const [{ schema, database }, member] = [this.#connection, 'IDBDatabase.deleteObjectStore'];
    requireArguments(arguments.length, 1, member);
    const [store, transaction] = [named(schema.stores, `${name}`), this.#connection.activeUpgrade(member)];
    if (!store) throw domError('NotFoundError', member, 'The specified object store was not found.');
    schema.stores = schema.stores.filter((each) => each !== store);
    store.indexes = [];
    backend.deleteStore([database, transaction.id, store.id]);
  }
}

defineInterface(IDBDatabase, { shown: ['name', 'version', 'objectStoreNames'] });
defineEventHandlers(IDBDatabase.prototype, ['abort', 'close', 'error', 'versionchange']);

module.exports = { Connection, IDBDatabase };
