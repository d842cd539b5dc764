'use strict';
// https://w3c.github.io/web-locks/

const { onAbort, toAbortSignal } = require('#web/abort.js');
const { promiseReject, promiseResolve, promiseThen } = require('#web/intrinsics.js');
const { invoke } = require('#web/runtime.native');
const {
  defineInterface,
  internal,
  requireArguments,
  requireInternal,
  toDictionary,
  typeError,
} = require('#web/webidl.js');
const { defineRecord, domError, domException, toKeyword } = require('../base/idl.js');
const { ask, clientId, isClosed, promiseOf, receivers, storageOrigin } = require('./client.js');
const native = require('./locks.native');

/**
 * @typedef {InstanceType<typeof import('#web/abort.js').AbortSignal>} Signal
 * @typedef {{ mode: string, ifAvailable: boolean, steal: boolean, signal?: Signal }} Options
 */

const REQUEST = 'LockManager.request';

const Lock = defineRecord('Lock', 'name mode');

/** @param {string} member */
function originFor(member) {
  if (isClosed()) throw domError('InvalidStateError', member, 'The document is not active.');
  return storageOrigin(member, 'Access to the Locks API is denied in this context.');
}

/** @param {unknown} given @returns {Options} */
function toOptions(given) {
  const { ifAvailable, mode = 'exclusive', signal, steal } = toDictionary(/** @type {Options} */ (given), REQUEST);
  return {
    ifAvailable: !!ifAvailable,
    mode: toKeyword(mode, ['shared', 'exclusive'], 'LockMode', REQUEST, "'mode' property from 'LockOptions'"),
    signal: signal === undefined ? undefined : toAbortSignal(signal, REQUEST),
    steal: !!steal,
  };
}

/** @param {string} name @param {Options} options */
function problemWith(name, { mode, ifAvailable, steal, signal }) {
  if (name.startsWith('-')) return "Names cannot start with '-'.";
  if (steal && ifAvailable) return "The 'steal' and 'ifAvailable' options cannot be used together.";
  if (steal && mode !== 'exclusive') return "The 'steal' option may only be used with 'exclusive' locks.";
  if (signal && ifAvailable) return "The 'signal' and 'ifAvailable' options cannot be used together.";
  if (signal && steal) return "The 'signal' and 'steal' options cannot be used together.";
}

/**
 * @param {string} name
 * @param {Options} options
 * @param {Function} callback
 * @param {(value: unknown) => void} resolve
 * @param {(error: unknown) => void} reject
 */
function requestLock(name, options, callback, resolve, reject) {
  const [origin, problem] = [originFor(REQUEST), problemWith(name, options)];
  if (problem) throw domError('NotSupportedError', REQUEST, problem);
  const { mode, ifAvailable, steal, signal } = options;
  if (signal?.aborted) throw signal.reason;
  const id = native.request(clientId(), origin, name, mode === 'shared', ifAvailable, steal);
  /** @param {(value: unknown) => void} settle @returns {(value: unknown) => void} */
  const releaseAnd = (settle) => (value) => {
    receivers.delete(id);
    native.release(origin, name, id);
    settle(value);
  };
  const ignoreSignal = signal && onAbort(signal, () => releaseAnd(reject)(signal.reason));
  receivers.set(id, (kind) => {
    if (kind === 'stolen') {
      return reject(domException('AbortError', "Lock broken by another request with the 'steal' option."));
    }
    ignoreSignal?.();
    const lock = kind === 'granted' ? new Lock(internal, [name, mode]) : null;
    invoke(() => promiseThen(resultOf(callback, lock), releaseAnd(resolve), releaseAnd(reject)), undefined, []);
  });
}

/** @param {Function} callback @param {object | null} lock */
function resultOf(callback, lock) {
  try {
    return promiseResolve(callback(lock));
  } catch (error) {
    return promiseReject(error);
  }
}

/** @param {number} client */
const uuidOf = (client) => `00000000-0000-4000-8000-${`${client}`.padStart(12, '0')}`;

class LockManager {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'LockManager');
  }

  /**
   * @param {string} name
   * @param {unknown} second The options or the callback.
   * @param {unknown} [third]
   */
  request(name, second, third = undefined) {
    const count = arguments.length;
    return promiseOf((resolve, reject) => {
      requireArguments(count, 2, REQUEST);
      const [text, options, callback] = [`${name}`, toOptions(count > 2 ? second : {}), count > 2 ? third : second];
      if (typeof callback !== 'function') {
        throw typeError(REQUEST, `parameter ${Math.min(count, 3)} is not of type 'Function'.`);
      }
      requestLock(text, options, callback, resolve, reject);
    });
  }

  query() {
    return ask('locks', () => {
      const all = native.query(originFor('LockManager.query'));
      /** @param {boolean} held */
      const those = (held) =>
        all
          .filter((lock) => lock[3] === held)
          .map(([name, isShared, client]) => ({
            clientId: uuidOf(client),
            mode: isShared ? 'shared' : 'exclusive',
            name,
          }));
      return { held: those(true), pending: those(false) };
    });
  }
}

defineInterface(LockManager);

module.exports = { Lock, LockManager, locks: new LockManager(internal) };
