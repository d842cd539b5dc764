'use strict';
// A worker's standard streams. They cross as messages, and a writer sends no more until the reader has asked for it.

const { Readable } = require('../stream/readable.js');
const { Writable } = require('../stream/writable.js');
const { post } = require('./port.js');

/** @import { Callback } from '../stream/types.js' */
/** @typedef {ReturnType<typeof import('./port.js').adopt>} Port */

class WorkerStdio {
  #port;
  /** How many streams wait for the other thread. While any does, the port keeps the loop alive. */
  #waiting = 0;
  /** @type {Record<string, InstanceType<typeof Readable>>} */
  #readers = {};
  /** @type {Record<string, Callback | undefined>} */
  #unanswered = {};
  #isExiting = false;

  /** @param {Port} port */
  constructor(port) {
    this.#port = port;
  }

  /** @param {string} name @param {boolean} keepsAlive */
  reader(name, keepsAlive) {
    const read = () => {
      if (keepsAlive) this.#wait(1);
      if (keepsAlive) reader.once('end', () => this.#wait(-1));
      keepsAlive = false;
      post(this.#port, { kind: 'more', name }, [], 'call for more output');
    };
    const reader = (this.#readers[name] = new Readable({ read }));
    return reader;
  }

  /** @param {string} name */
  writer(name) {
    /** @param {unknown[]} chunks */
    const send = (chunks) => post(this.#port, { kind: 'output', name, chunks }, [], "worker's output");
    return new Writable({
      decodeStrings: false,
      writev: (requests, done) => {
        send(requests.map(({ chunk, encoding }) => [chunk, encoding]));
        if (this.#isExiting) return done();
        this.#unanswered[name] = done;
        this.#wait(1);
      },
      final(done) {
        send([[null]]);
        done();
      },
    });
  }

  /** @param {{ kind: string, name: string, chunks: [unknown, string][] }} message */
  take({ kind, name, chunks }) {
    if (kind === 'output') for (const [chunk, encoding] of chunks) this.#readers[name]?.push(chunk, encoding);
    else this.#answer(name);
  }

  /** The thread is ending, so what is held back goes out now. */
  flush() {
    this.#isExiting = true;
    for (const name of Object.keys(this.#unanswered)) this.#answer(name);
  }

  endReaders() {
    for (const reader of Object.values(this.#readers)) if (!reader._readableState.ended) reader.push(null);
  }

  /** @param {string} name */
  #answer(name) {
    const done = this.#unanswered[name];
    if (!done) return;
    this.#unanswered[name] = undefined;
    done();
    this.#wait(-1);
  }

  /** @param {number} change */
  #wait(change) {
    this.#waiting += change;
    if (this.#waiting > 0) this.#port.ref();
    else this.#port.unref();
  }
}

module.exports = { WorkerStdio };
