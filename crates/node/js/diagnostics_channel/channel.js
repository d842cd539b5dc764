'use strict';

const { apply } = require('#web/intrinsics.js');
const { unsupported } = require('#web/runtime.native');
const { subscribed } = require('../internal/subscribed.js');
const { validateFunction } = require('../internal/validate.js');

/** @typedef {(message: unknown, name: string | symbol) => void} Subscriber */
/** @typedef {{ withScope(store: unknown): Disposable }} Storage */

/** Node publishes on these channels and we do not, so subscribing to one throws. */
const UNPUBLISHED = /^(?:tracing:node\.test:|undici:client:(?:beforeConnect|connected|connectError)$)/;

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** A subscriber's exception is thrown on a tick, so that it does not reach the publisher. @param {() => void} action */
function reportingLater(action) {
  try {
    action();
  } catch (error) {
    require('../events/errors.js').throwOnTick(error);
  }
}

class Channel {
  /** Never changed in place, so that subscribing during a `publish` does not affect it. @type {Subscriber[]} */
  #subscribers = [];
  /** @type {Map<Storage, ((message: unknown) => unknown) | undefined>} */
  #storages = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#storages.size > 0;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    if (typeof this.name === 'string' && UNPUBLISHED.test(this.name)) {
      unsupported(`The diagnostics channel ${this.name}`, 'nothing is published there. Do not subscribe to it');
    }
    this.#subscribers = [...this.#subscribers, subscriber];
    subscribed.any = true;
  }

  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index !== -1) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index !== -1;
  }

  /** @param {Storage} storage @param {(message: unknown) => unknown} [transform] */
  bindStore(storage, transform) {
    this.#storages.set(storage, transform);
  }

  /** @param {Storage} storage */
  unbindStore(storage) {
    return this.#storages.delete(storage);
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) reportingLater(() => subscriber(message, this.name));
  }

  /** Enters each bound storage and publishes. Disposing of the result leaves them. @param {unknown} message */
  withStoreScope(message) {
    const scopes = new (require('#web/intrinsics.js').recent.DisposableStack)();
    for (const [storage, transform] of this.#storages) {
      reportingLater(() => scopes.use(storage.withScope(transform ? transform(message) : message)));
    }
    this.publish(message);
    return scopes;
  }

  /** @param {unknown} message @param {Function} callback @param {unknown} [thisArg] @param {...unknown} args */
  runStores(message, callback, thisArg, ...args) {
    using _scopes = this.withStoreScope(message);
    return apply(callback, thisArg, args);
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name === 'string' || typeof name === 'symbol') return channels.get(name) ?? new Channel(name);
  throw require('../internal/errors.js').invalidArgType('channel', ['string', 'symbol'], name);
}

/** @param {string | symbol} name */
const hasSubscribers = (name) => channels.get(name)?.hasSubscribers ?? false;

/** Publishes for a built-in module. @param {string} name @param {unknown} message */
const publishTo = (name, message) => channels.get(name)?.publish(message);

module.exports = { Channel, publishTo, channel, hasSubscribers };
