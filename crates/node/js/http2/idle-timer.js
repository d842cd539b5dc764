'use strict';
// `setTimeout` of a session or a stream, which is like a socket's.

const { validateFunction } = require('../internal/validate.js');
const { toTimerDuration } = require('../net/socket.js');
const { setTimeout } = require('../timers.js');

class IdleTimer {
  #emitter;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {any} emitter */
  constructor(emitter) {
    this.#emitter = emitter;
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  set(milliseconds, callback) {
    const duration = toTimerDuration(milliseconds);
    this.#timer?.close();
    this.#timer = duration > 0 ? setTimeout(() => this.#emitter.emit('timeout'), duration).unref() : undefined;
    if (callback === undefined) return;
    validateFunction(callback, 'callback');
    this.#emitter[duration > 0 ? 'once' : 'off']('timeout', callback);
  }

  refresh() {
    this.#timer?.refresh();
  }
}

module.exports = { IdleTimer };
