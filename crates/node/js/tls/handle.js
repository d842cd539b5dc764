'use strict';
// The handle of a TLS socket, between the socket and the connection that carries it. As in Node, a write is never done
// at once: it ends at the start of the check phase, and until then later output waits.

const { isReal } = require('#web/outside.native');
const { drainTicks } = require('../http.native');
const { CANCELLED, Connection } = require('../net/handles.js');
const { setOwnImmediate } = require('../net/own-immediates.js');

/** @import { Failure } from '../net.native' */
/** @import { Engine, Event } from './types.js' */
/** @typedef {(failure?: Failure) => void} Outcome */

class TlsHandle {
  bytesRead = 0;
  bytesWritten = 0;
  readSize = Infinity;
  canReset = false;
  /** @type {(received: Uint8Array | Failure) => void} */
  onRead = () => {};
  /** A `Connection`, or something like one. None while a wrapped socket has yet to connect. @type {any} */
  transport;
  /** Closes the stream that owns the transport, if one does. @type {((callback: () => void) => void) | undefined} */
  closeOwner;
  /** @type {Engine} */
  engine;

  #onEvent;
  #isEstablished = false;
  #isFlushing = false;
  #isDispatching = false;
  #isShutDown = false;
  #isClosed = false;
  #hasEnded = false;
  /** What was written before the handshake ended. @type {Uint8Array | undefined} */
  #held;
  /** @type {Outcome | undefined} */
  #writing;

  /** @param {boolean} isServer @param {(event: Event) => void} onEvent Gets all but data and its end. */
  constructor(isServer, onEvent) {
    this.engine = isReal()
      ? new (require('./real.js').RealEngine)(isServer)
      : new (require('./simulated.js').SimulatedEngine)();
    this.#onEvent = onEvent;
  }

  /** @param {any} transport */
  setTransport(transport) {
    this.transport = transport;
    transport.onRead = (/** @type {Uint8Array | Failure} */ received) =>
      this.receive(received, transport instanceof Connection);
  }

  /** Whether a write waits for the handshake. */
  get isHoldingWrite() {
    return this.#held !== undefined;
  }

  /** @param {Uint8Array | Failure} received @param {boolean} isFromPoll Then ticks and microtasks run after each event. */
  receive(received, isFromPoll) {
    if (this.#isClosed || this.#hasEnded) return;
    if (!(received instanceof Uint8Array)) return this.onRead(received);
    if (received.length === 0) return this.#dispatch(['end']);
    this.engine.receive(received);
    this.advance(isFromPoll);
  }

  /** Tells what the engine has found, and sends what it has made. */
  advance(isFromPoll = false) {
    if (this.#isDispatching) return;
    this.#isDispatching = true;
    try {
      for (let event; !this.#isClosed && (event = this.engine.next());) {
        this.#dispatch(event);
        if (isFromPoll) drainTicks();
        if (event[0] === 'established') this.#sendHeld();
      }
    } finally {
      this.#isDispatching = false;
      this.#flush();
    }
  }

  /** @param {Event} event */
  #dispatch(event) {
    if (event[0] === 'data') {
      this.bytesRead += event[1].length;
      for (let rest = event[1]; rest.length > 0 && !this.#isClosed;) {
        const part = rest.subarray(0, this.readSize);
        rest = rest.subarray(part.length);
        this.onRead(part);
      }
    } else if (event[0] === 'end') {
      this.#hasEnded = true;
      this.onRead(new Uint8Array());
    } else {
      if (event[0] === 'failed') this.#sendLast();
      this.#isEstablished ||= event[0] === 'established';
      this.#onEvent(event);
    }
  }

  #sendHeld() {
    if (this.#held && !this.#isClosed) this.engine.send(this.#held);
    this.#held = undefined;
  }

  /** @param {Uint8Array} bytes @param {Outcome} done */
  write(bytes, done) {
    this.bytesWritten += bytes.length;
    this.#writing = done;
    if (!this.#isEstablished) return void (this.#held = bytes);
    this.engine.send(bytes);
    this.#flush();
  }

  #flush() {
    if (this.#isFlushing || this.#isClosed || this.#isShutDown || !this.transport) return;
    const output = this.engine.takeOutput();
    if (output || (this.#writing && !this.#held)) this.#transmit(output);
  }

  /** @param {Uint8Array | undefined} output */
  #transmit(output) {
    let isAtOnce = (this.#isFlushing = true);
    /** @type {Outcome} */
    const done = (failure) => (isAtOnce ? setOwnImmediate(() => this.#onFlushed(failure)) : this.#onFlushed(failure));
    if (output) this.transport.write(output, done);
    else done();
    isAtOnce = false;
  }

  /** @param {Failure} [failure] */
  #onFlushed(failure) {
    this.#isFlushing = false;
    const output = !failure && !this.#isClosed && !this.#isShutDown && this.engine.takeOutput();
    if (output) return this.#transmit(output);
    const done = this.#held && !failure ? undefined : this.#writing;
    if (done) this.#writing = this.#held = undefined;
    done?.(failure);
  }

  /** Sends an alert, for which nothing waits. */
  #sendLast() {
    const output = this.engine.takeOutput();
    if (output && this.transport?.unsentBytes === 0) this.transport.write(output, () => {});
  }

  /** @param {() => void} done */
  shutdown(done) {
    this.engine.end();
    this.#sendLast();
    this.#isShutDown = true;
    this.transport.shutdown(done);
  }

  close(callback = () => {}) {
    const writing = this.#isFlushing && !this.#held ? undefined : this.#writing;
    if (writing) this.#writing = undefined;
    this.#isClosed = true;
    this.engine.release();
    const finish = () => {
      callback();
      writing?.(CANCELLED);
    };
    if (this.closeOwner) this.closeOwner(finish);
    else this.transport.close(finish);
  }

  get localAddress() {
    return this.transport?.localAddress;
  }

  get remoteAddress() {
    return this.transport?.remoteAddress;
  }

  get unsentBytes() {
    return this.transport?.unsentBytes ?? 0;
  }
}

for (const name of 'connect connectUnix setKeepAlive setNoDelay setOption setReading setReferenced watch'.split(' ')) {
  /** @this {TlsHandle} @param {unknown[]} args */
  function forward(...args) {
    return this.transport?.[name]?.(...args);
  }
  Reflect.set(TlsHandle.prototype, name, forward);
}

module.exports = { TlsHandle };
