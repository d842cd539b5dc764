'use strict';
// This window or worker as a client of what is kept outside it.

const host = require('#web/host.js');
const { ORIGIN } = require('../base/constants.js');
const { domError } = require('../base/idl.js');
const native = require('../storage.native');

/** @type {Map<number, (kind: string, values: number[]) => void>} Who gets the replies with an id. */
const receivers = new Map();
/** @type {Set<() => void>} What must still be sent when the page is unloaded. */
const beforeDisconnect = new Set();
let id = 0;

function clientId() {
  return (id ||= native.connect((to, kind, values) => receivers.get(to)?.(kind, values)));
}

function disconnect() {
  if (!id) return;
  beforeDisconnect.forEach((send) => send());
  native.disconnect(id);
}

const page = () => (host.hasDocument ? require('../tree/page.js').page : undefined);

/** Whether the page has been unloaded. Another page may still hold its objects. */
const isClosed = () => !!page()?.isClosed;

/**
 * The origin whose storage this is. An opaque one has none.
 * @param {string} member
 * @param {string} refusal
 */
function storageOrigin(member, refusal) {
  const origin = page()?.origin ?? (host.baseUrl()?.startsWith('data:') ? 'null' : ORIGIN);
  if (origin === 'null') throw domError('SecurityError', member, refusal);
  return origin;
}

/**
 * What Web IDL does for a method that returns a promise: an exception becomes a rejection.
 * @template T
 * @param {(resolve: (value: T | PromiseLike<T>) => void, reject: (error: unknown) => void) => void} steps
 */
const promiseOf = (steps) => new IntrinsicPromise(steps);
/** @type {PromiseConstructor} Programs such as Zone.js replace the global. */
const IntrinsicPromise = /** @type {any} */ (require('#web/intrinsics.js').promiseResolve().constructor);

/**
 * Takes `steps` now, and gives their result once a reply could have come.
 * @template T
 * @param {import('../storage.native').Service} service
 * @param {() => T} steps
 * @returns {Promise<T>}
 */
function ask(service, steps) {
  return promiseOf((resolve) => {
    const result = steps();
    afterRoundTrip(service, () => resolve(result));
  });
}

/**
 * @param {import('../storage.native').Service} service
 * @param {() => void} callback
 */
function afterRoundTrip(service, callback) {
  const reply = native.roundTrip(clientId(), service);
  receivers.set(reply, () => {
    receivers.delete(reply);
    callback();
  });
}

module.exports = {
  afterRoundTrip,
  ask,
  beforeDisconnect,
  clientId,
  disconnect,
  isClosed,
  promiseOf,
  receivers,
  storageOrigin,
};
