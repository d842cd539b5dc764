'use strict';
// https://storage.spec.whatwg.org/#api, with the answers that Chromium gives to a site that the user has not marked.

const host = require('#web/host.js');
const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const cacheNative = require('./caches.native');
const { usage: databaseUsage } = require('../indexeddb/backend.native');
const { ask, storageOrigin } = require('./client.js');

/** What Chromium tells a site that it has left, whatever the disk. */
const FREE_BYTES = 10 * 2 ** 30;

class StorageManager {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'StorageManager');
  }

  estimate() {
    return ask('quota', () => {
      const origin = storageOrigin('StorageManager.estimate', 'The operation is not supported in this context.');
      const used = Object.entries({ caches: cacheNative.usage(origin), indexedDB: databaseUsage(origin) });
      const usage = used[0][1] + used[1][1];
      return { quota: FREE_BYTES + usage, usage, usageDetails: Object.fromEntries(used.filter(([, bytes]) => bytes)) };
    });
  }

  persisted() {
    return ask('quota', () => false);
  }

  persist() {
    return ask('quota', () => false);
  }
}

if (!host.hasDocument) Reflect.deleteProperty(StorageManager.prototype, 'persist');
defineInterface(StorageManager);

module.exports = { StorageManager, storage: new StorageManager(internal) };
