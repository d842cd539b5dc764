'use strict';
// The part of TCP that is libuv's: which phase of the loop each thing happens in.
//
//     poll      accepting, connecting, reading, and finishing a write that had to wait
//     pending   shutting down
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
const describe = (found) => found && { address: found[0], family: found[0].includes(':') ? 'IPv6' : 'IPv4', port: found[1] };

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

  close(callback = () => {}, reset = false) {
    native.close(this.id, reset, callback);
  }
}

class Listener extends Handle {
  /** @param {(connection: Connection) => void} onConnection */
  constructor(onConnection) {
    super();
    this.onConnection = onConnection;
  }

  /** @param {string} address @param {number} port */
  listen(address, port) {
    const failure = native.listen(this.id, address, port);
    if (!failure) this.watch();
    return failure;
  }

  watch() {
    native.watch(this.id, true, false, this.referenced);
  }

  /** One connection in each poll. */
  onReady() {
    if (!native.readiness(this.id)[0]) return;
    const connection = new Connection();
    native.accept(this.id, connection.id);
    this.watch();
    this.onConnection(connection);
  }
}

class Connection extends Handle {
  bytesRead = 0;
  bytesWritten = 0;
  /** Gets bytes, an empty array at the end, or a failure. @type {(received: Uint8Array | Failure) => void} */
  onRead = () => {};

  #reading = false;
  #readToEnd = false;
  #readsInPoll = 0;
  /** Whether this poll has done its reading, and came back for the write. */
  #writesNext = false;
  /** @type {Outcome | undefined} */
  #connecting;
  /** A stream hands over one write at a time. @type {{ rest: Uint8Array, done: Outcome } | undefined} */
  #writing;
  /** @type {(() => void) | undefined} */
  #shuttingDown;

  get remoteAddress() {
    return describe(native.remoteAddress(this.id));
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

  /** False if the address cannot be reached at all. @param {string} address @param {number} port @param {Outcome} done */
  connect(address, port, done) {
    if (!native.connect(this.id, address, port)) return false;
    this.#connecting = done;
    this.watch();
    return true;
  }

  /** Calls `done` at once, unless the peer has no room. @param {Uint8Array} bytes @param {Outcome} done */
  write(bytes, done) {
    this.bytesWritten += bytes.length;
    this.#send(bytes, done);
  }

  /** @param {() => void} done */
  shutdown(done) {
    this.#shuttingDown = done;
    native.defer(() => {
      if (!this.#shuttingDown) return;
      this.#shuttingDown = undefined;
      native.shutdown(this.id);
      done();
    });
  }

  close(callback = () => {}, reset = false) {
    const [writing, shuttingDown] = [this.#writing, this.#shuttingDown];
    this.#writing = this.#shuttingDown = undefined;
    // The close phase runs its callbacks last first.
    super.close(callback, reset);
    if (shuttingDown) super.close(shuttingDown);
    if (writing) super.close(() => writing.done(CANCELLED));
  }

  onReady() {
    const [readable, writable] = native.readiness(this.id);
    const reads = readable && this.#reading && !this.#writesNext;
    this.#writesNext = false;
    if (this.#connecting) {
      if (writable) this.#finishConnecting(this.#connecting);
    } else if (reads) {
      this.#read(writable && this.#writing !== undefined);
    } else {
      this.#readsInPoll = 0;
      if (writable && this.#writing) this.#send(this.#writing.rest, this.#writing.done);
      else this.watch();
    }
  }

  /** @param {Outcome} done */
  #finishConnecting(done) {
    this.#connecting = undefined;
    this.watch();
    done(native.connectResult(this.id));
  }

  /** A full buffer suggests that more is waiting, and is read again. Otherwise even the end waits for the next poll. @param {boolean} canWrite */
  #read(canWrite) {
    const received = native.read(this.id, READ_SIZE);
    const count = received instanceof Uint8Array ? received.length : 0;
    this.bytesRead += count;
    if (count === 0) [this.#reading, this.#readToEnd] = [false, true];
    const readsAgain = count === READ_SIZE && ++this.#readsInPoll < READS_PER_POLL;
    if (!readsAgain) [this.#readsInPoll, this.#writesNext] = [0, canWrite];
    if (readsAgain || canWrite) native.callAgain(this.id);
    this.watch();
    this.onRead(received);
  }

  /** @param {Uint8Array} bytes @param {Outcome} done */
  #send(bytes, done) {
    const taken = native.write(this.id, bytes);
    const wasWaiting = this.#writing !== undefined;
    this.#writing = typeof taken === 'number' && taken < bytes.length ? { rest: bytes.subarray(taken), done } : undefined;
    if (wasWaiting || this.#writing) this.watch();
    if (!this.#writing) done(typeof taken === 'number' ? undefined : taken);
  }
}

module.exports = { Connection, Listener };
