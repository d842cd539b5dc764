'use strict';
/** @import { Hooks, Rule } from './types.js' */

/** Pauses before a timer is set, for just as long as it takes to make it due after another. @param {Hooks} hooks */
function orderTimers(hooks) {
  /** @type {{ timer: any, at?: string, nth: number }[]} */
  let pending = [];
  const now = () => process.uptime() * 1000;
  const dues = new WeakMap();
  require('node:async_hooks')
    .createHook({
      init(_id, type, _trigger, /** @type {any} */ timer) {
        if (type !== 'Timeout' || timer._repeat) return;
        const at = hooks.caller();
        const nth = hooks.count('ordered', at);
        /** @param {Pick<Rule, 'at' | 'nth'>} rule @param {{ at?: string, nth: number }} call */
        const applies = (rule, call) => rule.at === call.at && (rule.nth ?? call.nth) === call.nth;
        pending = pending.filter((each) => !each.timer._destroyed);
        for (const { dueAfter, ...rule } of hooks.rules) {
          if (!dueAfter || !applies(rule, { at, nth })) continue;
          for (const other of pending.filter((each) => applies(dueAfter, each))) {
            // Timers count in whole milliseconds.
            const pause = dues.get(other.timer) + 2 - (now() + timer._idleTimeout);
            if (pause > 0 && pause <= dueAfter.longestPause) hooks.pause(pause);
          }
        }
        dues.set(timer, now() + timer._idleTimeout);
        pending.push({ timer, at, nth });
      },
    })
    .enable();
}

module.exports = orderTimers;
