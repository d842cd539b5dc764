'use strict';
// https://html.spec.whatwg.org/#webstorage. Every run starts with both areas empty.

const { Event, fire } = require('#web/events.js');
const { requireIn } = require('#web/realms.native');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError, illegalInvocation } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { defineEvent } = require('../events/ui-events.js');
const { queueTask } = require('../tasks.native');
const { page, windowsInOrder } = require('../tree/page.js');

/**
 * @typedef {'localStorage' | 'sessionStorage'} StorageType
 * @typedef {{ kind: StorageType, items: Map<string, string>, used: number }} StorageArea
 */

/** In UTF-16 units, keys included. */
const QUOTA = 5 * 2 ** 20;

const StorageEvent = defineEvent('StorageEvent', Event, {
  key: null,
  oldValue: null,
  newValue: null,
  url: '',
  storageArea: null,
});

/** @type {WeakMap<object, StorageArea>} */
const areas = new WeakMap();

/** @param {object} storage */
const areaOf = (storage) => areas.get(storage) ?? illegalInvocation();

/** @type {(area: StorageArea, key: string | null, oldValue: string | null, newValue: string | null) => void} */
function broadcast({ kind }, key, oldValue, newValue) {
  for (const other of windowsInOrder().filter((each) => each !== page && each.origin === page.origin)) {
    requireIn(other.realm, 'browser/window/storage.js').queueStorageEvent(kind, {
      key,
      oldValue,
      newValue,
      url: page.url,
    });
  }
}

/** @param {StorageType} kind @param {object} change */
function queueStorageEvent(kind, change) {
  queueTask('dom-manipulation', () =>
    fire(globalThis, new StorageEvent('storage', { ...change, storageArea: Reflect.get(globalThis, kind) })),
  );
}

/** @param {StorageArea} area @param {string} key @param {string | null} value Null removes. */
function store(area, key, value) {
  const former = area.items.get(key) ?? null;
  if (former === value) return;
  const sizeOf = (/** @type {string | null} */ text) => (text === null ? 0 : key.length + text.length);
  const used = area.used - sizeOf(former) + sizeOf(value);
  if (used > QUOTA)
    throw domError('QuotaExceededError', 'Storage.setItem', `Setting the value of '${key}' exceeded the quota.`);
  area.used = used;
  if (value === null) area.items.delete(key);
  else area.items.set(key, value);
  broadcast(area, key, former, value);
}

class Storage {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Storage');
  }

  get length() {
    return areaOf(this).items.size;
  }

  /** @param {number} index */
  key(index) {
    return Array.from(areaOf(this).items.keys())[index >>> 0] ?? null;
  }

  /** @param {string} key */
  getItem(key) {
    requireArguments(arguments.length, 1, 'Storage.getItem');
    return areaOf(this).items.get(`${key}`) ?? null;
  }

  /** @param {string} key @param {string} value */
  setItem(key, value) {
    requireArguments(arguments.length, 2, 'Storage.setItem');
    store(areaOf(this), `${key}`, `${value}`);
  }

  /** @param {string} key */
  removeItem(key) {
    requireArguments(arguments.length, 1, 'Storage.removeItem');
    store(areaOf(this), `${key}`, null);
  }

  clear() {
    const area = areaOf(this);
    if (area.items.size > 0) broadcast(area, null, null, null);
    area.items.clear();
    area.used = 0;
  }
}
defineInterface(Storage);

/** @param {StorageType} kind */
function openStorage(kind) {
  /** @type {StorageArea} */
  const area = shared(`${kind} ${page.origin}`, () => ({ kind, items: new Map(), used: 0 }));
  /** @type {(target: object, key: string | symbol) => key is string} An item never hides a member. */
  const isItem = (target, key) => typeof key === 'string' && area.items.has(key) && !(key in target);
  const storage = new Proxy(new Storage(internal), {
    get: (target, key, receiver) => (isItem(target, key) ? area.items.get(key) : Reflect.get(target, key, receiver)),
    has: (target, key) => isItem(target, key) || key in target,
    set(target, key, value) {
      if (typeof key === 'symbol') return Reflect.set(target, key, value);
      store(area, key, `${value}`);
      return true;
    },
    deleteProperty(target, key) {
      if (isItem(target, key)) store(area, key, null);
      return Reflect.deleteProperty(target, key);
    },
    ownKeys: (target) => Array.from(area.items.keys()).filter((key) => isItem(target, key)),
    getOwnPropertyDescriptor: (target, key) =>
      isItem(target, key)
        ? { value: area.items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
  areas.set(storage, area);
  return storage;
}

module.exports = { Storage, StorageEvent, queueStorageEvent, openStorage };
