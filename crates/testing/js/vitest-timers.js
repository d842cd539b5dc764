'use strict';
// The timers and the clock of Vitest's runner, so that its timeouts are deadlines.

const { addedDelay } = require('#web/runtime.native');
const { clearTimeout, setTimeout } = /** @type {any} */ (require('#node/timers.js'));
const plan = require('./plan.js');

/** @type {WeakMap<object, { cancel(): void }>} */
const deadlines = new WeakMap();

const timers = {
  /** @param {() => void} callback @param {number} delay @param {unknown[]} rest */
  setTimeout(callback, delay, ...rest) {
    // This one only sends progress to the reporters.
    if (/\bcall\.(?:apply|bind)\(this/.test(String(callback))) return 0;
    const timer = setTimeout(callback, delay, ...rest);
    // Vitest unreferences its timeouts, and not the timers of `vi.waitFor` and the like.
    timer.unref = () => {
      clearTimeout(timer);
      deadlines.set(timer, plan.startDeadline(delay, callback));
      return timer;
    };
    return timer;
  },
  /** @param {any} timer */
  clearTimeout: (timer) => (deadlines.has(timer) ? deadlines.get(timer)?.cancel() : clearTimeout(timer)),
};

/**
 * The runner keeps the timers and the clock that it finds as it loads.
 * @template T
 * @param {() => Promise<T>} load
 */
async function withDeadlines(load) {
  const { performance } = /** @type {any} */ (globalThis);
  const now = performance.now.bind(performance);
  performance.now = Object.assign(() => now(), { bind: () => () => now() - addedDelay() });
  const { now: dateNow } = Date;
  Date.now = () => dateNow() - Math.floor(addedDelay());
  Object.assign(globalThis, timers);
  try {
    return await load();
  } finally {
    delete performance.now;
    Date.now = dateNow;
    Object.assign(globalThis, { setTimeout, clearTimeout });
  }
}

/** Vitest has also put the timers aside, under a symbol of its own, for when a test fakes them. */
function replaceSafeTimers() {
  const keys = Object.getOwnPropertySymbols(globalThis).filter((key) => key.description === 'vitest:SAFE_TIMERS');
  for (const key of keys) Object.assign(Reflect.get(globalThis, key), timers);
}

module.exports = { replaceSafeTimers, withDeadlines };
