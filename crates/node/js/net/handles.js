'use strict';
// The handles of TCP and Unix sockets. As in libuv, each operation completes in one phase of the loop:
//
//     poll      accepting, connecting, reading, and finishing a write that had to wait
//     pending   shutting down, unless poll finds the socket writable first
//     close     the callback of `close`, after those of requests that it cancelled
//
// A handle tells the loop what it watches for before it calls its owner, whose listeners may throw.

const native = require('../net.native');

/** @import { Failure } from '../net.native' */
/** @typedef {(failure?: Failure) => void} Outcome */

const READ_SIZE = 64 * 1024;
const READS_PER_POLL = 32;
/** @type {Failure} */
const CANCELLED = { code: 'ECANCELED', errno: -125, description: 'operation canceled' };

/** @param {native.Address | undefined} found */
const describe = (found) =>
  found && { address: found[0], family: found[0].includes(':') ? 'IPv6' : 'IPv4', port: found[1] };

class Handle {
  id = native.open(() => this.onReady());
  referenced = true;

  onReady() {}

  watch() {}

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    this.referenced = referenced;
    this.watch();
  }

  get localAddress() {
    return describe(native.localAddress(this.id));
  }

  /** @param {string} name @param {unknown} value */
  setOption(name, value) {
    return native.setOption(this.id, name, value);
  }

  close(callback = () => {}, reset = false) {
    native.close(this.id, reset, callback);
  }
}

/** Keeps the loop alive for something that has no socket. */
class KeepAliveHandle extends Handle {
  #isActive = false;

  /** @param {boolean} isActive */
  set isActive(isActive) {
    this.#isActive = isActive;
    this.watch();
  }

  watch() {
    native.watch(this.id, false, false, this.#isActive && this.referenced);
  }
}

class Listener extends Handle {
  /** That of a Unix socket. @type {string | undefined} */
  path;

  /** @param {(status: number, connection: Connection) => void} onConnection */
  constructor(onConnection) {
    super();
    this.onconnection = onConnection;
  }

  /** @param {string} address A path, if the port is negative. @param {number} port @param {native.Binding} binding */
  listen(address, port, binding) {
    const failure =
      port < 0 ? require('./unix.js').listen(this.id, address) : native.listen(this.id, address, port, binding);
    if (failure) return failure;
    if (port < 0) this.path = address;
    return void this.watch();
  }

  close(callback = () => {}) {
    if (this.path !== undefined) require('./unix.js').remove(this.path);
    super.close(callback);
  }

  watch() {
    native.watch(this.id, true, false, this.referenced);
  }

  /** One connection in each poll. */
  onReady() {
    if (!native.readiness(this.id)[0]) return;
    const connection = new Connection();
    const isAccepted = native.accept(this.id, connection.id);
    this.watch();
    if (isAccepted) this.onconnection(0, connection);
    else connection.close();
  }
}

class Connection extends Handle {
  bytesRead = 0;
  bytesWritten = 0;
  /** The most that one read takes. */
  readSize = READ_SIZE;
  /** Gets bytes, an empty array at the end, or a failure. @type {(received: Uint8Array | Failure) => void} */
  onRead = () => {};

  #isUnix = false;
  #reading = false;
  #readToEnd = false;
  /** What this poll does next with the socket, once ticks and microtasks have run. @type {(() => void) | undefined} */
  #nextInPoll;
  /** @type {Outcome | undefined} */
  #connecting;
  /** A stream hands over one write at a time. @type {{ rest: Uint8Array, done: Outcome } | undefined} */
  #writing;
  /** @type {(() => void) | undefined} */
  #shuttingDown;

  get remoteAddress() {
    return describe(native.remoteAddress(this.id));
  }

  /** Only TCP can. */
  get canReset() {
    return !this.#isUnix;
  }

  get unsentBytes() {
    return this.#writing?.rest.length ?? 0;
  }

  /** A request keeps the loop alive even on a handle that is not referenced. */
  watch() {
    const hasRequest = this.#connecting !== undefined || this.#writing !== undefined;
    native.watch(this.id, this.#reading, hasRequest, hasRequest || (this.#reading && this.referenced));
  }

  /** @param {boolean} reading */
  setReading(reading) {
    if (this.#reading === reading || this.#readToEnd) return;
    this.#reading = reading;
    this.watch();
  }

  /**
   * False if the address cannot be reached at all. A failure is that of binding to `from`.
   * @param {string} address
   * @param {number} port
   * @param {Outcome} done
   * @param {native.Address} [from]
   */
  connect(address, port, done, from) {
    const outcome = native.connect(this.id, address, port, from);
    if (outcome !== true) return outcome;
    this.#connecting = done;
    this.watch();
    return true;
  }

  /** A failure is known at once, and told in the pending phase. @param {string} path @param {Outcome} done */
  connectUnix(path, done) {
    this.#isUnix = true;
    const failure = require('./unix.js').connect(this.id, path);
    if (failure) return native.defer(() => done(failure), true);
    this.#connecting = done;
    this.watch();
  }

  /** @param {boolean} enabled @param {number} seconds */
  setKeepAlive(enabled, seconds) {
    this.setOption('keepAlive', enabled ? Math.max(seconds, 0) : undefined);
  }

  /** No write is ever held back here to be joined with the next. @param {boolean} _enabled */
  setNoDelay(_enabled) {}

  /**
   * Calls `done` at once, unless the peer's buffer is full.
   * @param {Uint8Array} bytes
   * @param {Outcome} done
   */
  write(bytes, done) {
    this.bytesWritten += bytes.length;
    this.#send(bytes, done);
  }

  /** @param {() => void} done */
  shutdown(done) {
    this.#shuttingDown = done;
    native.defer(() => this.#finishShutdown());
  }

  close(callback = () => {}, reset = false) {
    const [writing, shuttingDown] = [this.#writing, this.#shuttingDown];
    this.#writing = this.#shuttingDown = undefined;
    // The close phase runs its callbacks in reverse order.
    super.close(callback, reset);
    if (shuttingDown) super.close(shuttingDown);
    if (writing) super.close(() => writing.done(CANCELLED));
  }

  onReady() {
    const next = this.#nextInPoll;
    this.#nextInPoll = undefined;
    if (next) return next();
    const { 1: writable, 2: broken } = native.readiness(this.id);
    if (!this.#connecting) this.#read(READS_PER_POLL, broken || (writable && this.#writing !== undefined));
    else if (writable) this.#finishConnecting(this.#connecting);
  }

  /** @param {() => void} next */
  #continueInPoll(next) {
    this.#nextInPoll = next;
    native.callAgain(this.id);
  }

  /** @param {Outcome} done */
  #finishConnecting(done) {
    this.#connecting = undefined;
    this.watch();
    done(native.connectResult(this.id));
  }

  /**
   * A full buffer suggests that more is waiting, and is read again. Otherwise even the end waits for the next poll.
   * @param {number} readsLeft @param {boolean} flushes Whether to continue a pending write afterwards.
   * @returns {void}
   */
  #read(readsLeft, flushes) {
    if (!this.#reading || readsLeft === 0 || !native.readiness(this.id)[0])
      return flushes ? this.#flush() : this.watch();
    const received = native.read(this.id, this.readSize);
    if (!received) return this.#read(0, flushes);
    const count = received instanceof Uint8Array ? received.length : 0;
    this.bytesRead += count;
    if (count === 0) [this.#reading, this.#readToEnd] = [false, true];
    if (count === this.readSize && readsLeft > 1) this.#continueInPoll(() => this.#read(readsLeft - 1, flushes));
    else if (flushes) this.#continueInPoll(() => this.#flush());
    this.watch();
    this.onRead(received);
  }

  #flush() {
    const finish = () => {
      this.watch();
      this.#finishShutdown();
    };
    if (!this.#writing) return finish();
    this.#continueInPoll(finish);
    this.#send(this.#writing.rest, this.#writing.done);
  }

  #finishShutdown() {
    const done = this.#shuttingDown;
    if (!done) return;
    this.#shuttingDown = undefined;
    native.shutdown(this.id);
    done();
  }

  /** @param {Uint8Array} bytes @param {Outcome} done */
  #send(bytes, done) {
    const taken = native.write(this.id, bytes);
    const wasWaiting = this.#writing !== undefined;
    this.#writing =
      typeof taken === 'number' && taken < bytes.length ? { rest: bytes.subarray(taken), done } : undefined;
    if (wasWaiting || this.#writing) this.watch();
    if (!this.#writing) done(typeof taken === 'number' ? undefined : taken);
  }
}

module.exports = { CANCELLED, Connection, Handle, KeepAliveHandle, Listener, describe };
