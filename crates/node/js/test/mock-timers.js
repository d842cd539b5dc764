'use strict';
// `mock.timers` of node:test. Node's own rules hold here, though a real loop would differ: `tick` sets the clock first.

const { apply, construct, withResolvers } = require('#web/intrinsics.js');
const { AbortError, codedError, invalidArgValue } = require('../internal/errors.js');
const { validateAbortSignal, validateArray, validateNumber } = require('../internal/validate.js');
const timers = require('../timers.js');
const promises = require('../timers/promises.js');

/** @import { Options } from '../timers/promises.js' */

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];
/** An immediate is due before any timeout. */
const AT_ONCE = -1;

/** @param {string} problem */
const invalidState = (problem) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${problem}`);

class Timeout {
  /** @param {number} id @param {Function} callback @param {number} runAt @param {number | undefined} interval @param {unknown[]} args @param {() => void} clear */
  constructor(id, callback, runAt, interval, args, clear) {
    Object.assign(this, { callback, interval, args });
    this.id = id;
    this.runAt = runAt;
    this.#clear = clear;
  }

  #clear;

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  refresh() {
    return this;
  }

  close() {
    this.#clear();
    return this;
  }

  [Symbol.dispose]() {
    this.#clear();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class MockTimers {
  #now = 0;
  #lastId = 0;
  /** @type {Map<number, Timeout & Record<string, any>>} */
  #pending = new Map();
  /** @type {(() => void)[] | undefined} Each undoes a replacement. */
  #undo;

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!');
    validateArray(apis, 'options.apis');
    for (const api of apis)
      if (!APIS.includes(api)) throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    this.#now = checkTime(now instanceof Date ? now.getTime() : now);
    if (apis.includes('Date') && Object(Date).isMock) throw invalidState('Date is already being mocked!');
    this.#undo = [];
    const clear = (/** @type {unknown} */ timer) => void this.#pending.delete(Number(timer));
    /** @type {Record<string, [set: Function, promised: Function]>} */
    const fakes = {
      Timeout: [
        /** @param {Function} callback @param {number} delay @param {unknown[]} args */
        (callback, delay, ...args) => this.#add(callback, delay, false, args),
        /** @param {number} delay @param {unknown} value @param {Options} options */
        (delay, value, options) => this.#sleep(delay, value, options),
      ],
      Interval: [
        /** @param {Function} callback @param {number} delay @param {unknown[]} args */
        (callback, delay, ...args) => this.#add(callback, delay, true, args),
        /** @param {number} delay @param {unknown} value @param {Options} options */
        (delay, value, options) => this.#beats(delay, value, options),
      ],
      Immediate: [
        /** @param {Function} callback @param {unknown[]} args */
        (callback, ...args) => this.#add(callback, AT_ONCE, false, args),
        /** @param {unknown} value @param {Options} options */
        (value, options) => this.#sleep(AT_ONCE, value, options),
      ],
    };
    for (const [kind, [set, promised]] of Object.entries(fakes).filter(([each]) => apis.includes(`set${each}`))) {
      Object.defineProperty(set, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
      for (const holder of [globalThis, timers])
        this.#replace(holder, { [`set${kind}`]: set, [`clear${kind}`]: clear });
      this.#replace(promises, { [`set${kind}`]: promised });
    }
    /** @param {number} delay @param {Options} options */
    const wait = (delay, options) => this.#sleep(delay, undefined, options);
    if (apis.includes('scheduler.wait')) this.#replace(promises.scheduler, { wait });
    if (apis.includes('Date')) this.#replace(globalThis, { Date: fakeDate(Date, () => this.#now) });
  }

  tick(time = 1) {
    this.#requireEnabled();
    this.#now += checkTime(time);
    for (let timer; (timer = this.#sorted()[0]) && timer.runAt <= this.#now;) {
      if (timer.interval === undefined) this.#pending.delete(timer.id);
      else timer.runAt += Math.max(timer.interval, 1);
      apply(timer.callback, undefined, timer.args);
    }
  }

  runAll() {
    this.#requireEnabled();
    const last = this.#sorted().at(-1);
    if (last) this.tick(Math.max(last.runAt - this.#now, 0));
  }

  setTime(time = 0) {
    this.#requireEnabled();
    this.#now = checkTime(time);
  }

  reset() {
    for (const undo of this.#undo ?? []) undo();
    this.#undo = undefined;
    this.#pending.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }

  #requireEnabled() {
    if (!this.#undo) throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  #sorted() {
    return [...this.#pending.values()].sort((one, other) => one.runAt - other.runAt || one.id - other.id);
  }

  /** @param {any} holder @param {Record<string, unknown>} fakes */
  #replace(holder, fakes) {
    const originals = Object.fromEntries(Object.keys(fakes).map((name) => [name, holder[name]]));
    Object.assign(holder, fakes);
    this.#undo?.push(() => Object.assign(holder, originals));
  }

  /** @param {Function} callback @param {number} given @param {boolean} repeats @param {unknown[]} args */
  #add(callback, given, repeats, args) {
    const [id, delay] = [++this.#lastId, given > 2 ** 31 - 1 ? 1 : Number(given) || 0];
    const timer = new Timeout(id, callback, this.#now + delay, repeats ? delay : undefined, args, () =>
      this.#pending.delete(id),
    );
    this.#pending.set(id, timer);
    return timer;
  }

  /** @param {number} delay @param {unknown} value @param {Options} [options] */
  #sleep(delay, value, { signal } = {}) {
    return new Promise((resolve, reject) => {
      const timer = this.#add(resolve, delay, false, [value]);
      onAbort(signal, timer, reject);
    });
  }

  /** @param {number} delay @param {unknown} value @param {Options} [options] */
  async *#beats(delay, value, { signal } = {}) {
    let [owed, beat] = [0, /** @type {PromiseWithResolvers<void>} */ (withResolvers())];
    const timer = this.#add(() => beat.resolve(void owed++), delay, true, []);
    onAbort(signal, timer, (error) => beat.reject(error));
    try {
      for (;;) {
        await beat.promise;
        beat = withResolvers();
        for (; owed > 0; owed--) yield value;
      }
    } finally {
      timer.close();
    }
  }
}

/** @param {Options['signal']} signal @param {Timeout} timer @param {(error: Error) => void} reject */
function onAbort(signal, timer, reject) {
  validateAbortSignal(signal, 'options.signal');
  const abort = () => {
    timer.close();
    reject(new AbortError(undefined, { cause: signal?.reason }));
  };
  if (signal?.aborted) abort();
  else signal?.addEventListener('abort', abort, { once: true });
}

/** @param {number} time */
function checkTime(time) {
  validateNumber(time, 'time');
  if (!(time >= 0)) throw invalidArgValue('time', time, 'must be a positive integer');
  return time;
}

/** @param {DateConstructor} Real @param {() => number} now */
function fakeDate(Real, now) {
  /** @param {unknown[]} args */
  function Date(...args) {
    return new.target ? construct(Real, args.length > 0 ? args : [now()], new.target) : new Real(now()).toString();
  }
  return Object.assign(Date, { prototype: Real.prototype, parse: Real.parse, UTC: Real.UTC, now, isMock: true });
}

module.exports = { MockTimers };
