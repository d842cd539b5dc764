'use strict';
// https://w3c.github.io/IndexedDB/#factory-interface

const { fire } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { domException, toWhole } = require('../base/idl.js');
const { ask, clientId, isClosed, receivers, storageOrigin } = require('../storage/client.js');
const backend = require('./backend.native');
const { toKey } = require('./keys.js');
const { Request, versionChange } = require('./request.js');

/** @param {string} member */
const originFor = (member) => storageOrigin(member, 'access to the Indexed Database API is denied in this context.');

/** @param {string} name @param {string} member */
const find = (name, member) => backend.find(originFor(member), JSON.stringify(name));

/** @param {string} name @param {number} database @param {number | undefined} version */
function open(name, database, version) {
  const [request, id] = [new Request(null, null), backend.open(clientId(), database, version)];
  /** @type {import('./database.js').Connection} */
  let connection;
  /** @param {string} error @param {string} message */
  const fail = (error, message) => {
    receivers.delete(id);
    request.fail(domException(error, message));
  };
  receivers.set(id, (kind, values) => {
    const [old, wanted, transactionId] = values;
    if (kind === 'opened' || kind === 'upgradeneeded') {
      connection = new (require('./database.js').Connection)(request, id, database, name, old);
    }
    switch (kind) {
      case 'blocked':
        return fire(request.target, versionChange(kind, values));
      case 'too-old':
        return fail('VersionError', `The requested version (${wanted}) is less than the existing version (${old}).`);
      case 'upgradeneeded': {
        const transaction = connection.beginUpgrade(wanted, transactionId);
        request.transaction = transaction.target;
        return transaction.afterEvent(
          request.succeed(connection.target, versionChange(kind, values)),
          'upgradeneeded event',
        );
      }
      case 'aborted':
        connection.isClosePending = true;
        return fail('AbortError', 'Version change transaction was aborted in upgradeneeded event handler.');
      case 'versionchange':
        return connection.onVersionChange(values);
      default:
        return connection.isClosePending
          ? fail('AbortError', 'The connection was closed.')
          : request.succeed(connection.target);
    }
  });
  return request.target;
}

class IDBFactory {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'IDBFactory');
  }

  /** @param {string} name @param {number} [version] */
  open(name, version = undefined) {
    const member = 'IDBFactory.open';
    requireArguments(arguments.length, 1, member);
    name = `${name}`;
    if (version !== undefined) version = toWhole(version, 'unsigned long long', member);
    if (version === 0) throw typeError(member, 'The version provided must not be 0.');
    return isClosed() ? null : open(name, find(name, member), version);
  }

  /** @param {string} name */
  deleteDatabase(name) {
    const member = 'IDBFactory.deleteDatabase';
    requireArguments(arguments.length, 1, member);
    if (isClosed()) return null;
    const [request, id] = [new Request(null, null), backend.deleteDatabase(clientId(), find(`${name}`, member))];
    receivers.set(id, (kind, values) => {
      if (kind === 'blocked') return fire(request.target, versionChange(kind, values));
      receivers.delete(id);
      request.succeed(undefined, versionChange('success', values));
    });
    return request.target;
  }

  databases() {
    return ask('databases', () => {
      const all = backend.list(originFor('IDBFactory.databases'));
      return all
        .map(([name, version]) => ({ name: JSON.parse(name), version }))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
    });
  }

  /** @param {unknown} first @param {unknown} second */
  cmp(first, second) {
    requireArguments(arguments.length, 2, 'IDBFactory.cmp');
    const [a, b] = [toKey(first, 'IDBFactory.cmp'), toKey(second, 'IDBFactory.cmp')];
    return a < b ? -1 : a > b ? 1 : 0;
  }
}

defineInterface(IDBFactory);

module.exports = { IDBFactory, indexedDB: new IDBFactory(internal) };
