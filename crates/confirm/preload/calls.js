'use strict';
/** @import { Hooks, Rule } from './types.js' */

/** Finds the calls that the rules name, and pauses the process as a busy machine does. @param {Rule[]} rules @returns {Hooks} */
function watchCalls(rules) {
  const { setTimeout } = require('node:timers');
  const { dirname, relative } = require('node:path');
  const { fileURLToPath } = require('node:url');
  const { nextTick } = process;
  const counts = new Map();
  /** By the number of each asynchronous resource. @type {Map<number, { at?: string, tick?: string, rule?: Partial<Rule>, repeats?: boolean }>} */
  const resources = new Map();
  /** @type {string | undefined} */
  let running;
  /** @type {string | undefined} */
  let tick;
  let isOwnTimer = false;

  /** @type {Hooks} */
  const hooks = {
    rules,
    caller() {
      const { prepareStackTrace, stackTraceLimit } = Error;
      Object.assign(Error, { prepareStackTrace: (/** @type {any[]} */ ...given) => given[1], stackTraceLimit: 30 });
      const frames = /** @type {NodeJS.CallSite[]} */ (/** @type {unknown} */ (new Error().stack));
      Object.assign(Error, { prepareStackTrace, stackTraceLimit });
      // Within the program's own `prepareStackTrace`, as Jest has one, a stack is only text.
      for (const frame of Array.isArray(frames) ? frames : []) {
        const name = frame.getFileName();
        if (!name || name === __filename || name.startsWith('node:') || frame.isAsync()) continue;
        const path = name.startsWith('file:') ? fileURLToPath(name) : name;
        return `${relative(dirname(__dirname), path)}:${frame.getLineNumber()}`;
      }
    },
    site: () => hooks.caller() ?? running,
    tick: () => tick,
    count: (call, at) => counts.set(call + at, (counts.get(call + at) ?? 0) + 1).get(call + at),
    rulesOf(call, at) {
      const nth = hooks.count(call, at);
      return rules.filter((rule) => rule.call === call && rule.at === at && (rule.nth ?? nth) === nth);
    },
    begin(found) {
      const rule = Object.assign({}, ...found);
      if (rule.pauseBefore) hooks.pause(rule.pauseBefore);
      hooks.pauseAfterTask(rule.pauseAfter);
      return rule;
    },
    pause: (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
    pauseAfterTask: (ms) => void (ms && Promise.resolve().then(() => nextTick(hooks.pause, ms))),
    later(ms, callback) {
      if (!ms) return callback();
      isOwnTimer = true;
      setTimeout(callback, ms);
      isOwnTimer = false;
    },
    wrap(owner, name, around) {
      if (!owner?.[name]) return;
      owner[name] = new Proxy(owner[name], { apply: (own, self, given) => around(own.bind(self), given, self) });
    },
  };

  require('node:async_hooks')
    .createHook({
      init(id, type, _trigger, /** @type {any} */ resource) {
        if (type === 'TickObject') resources.set(id, { tick: hooks.caller() });
        if (['PROMISE', 'TickObject', 'Microtask'].includes(type)) return;
        const [at, repeats] = [hooks.caller(), Boolean(resource._repeat)];
        const isTimer = !isOwnTimer && (type === 'Timeout' || type === 'Immediate');
        const rule = isTimer ? hooks.begin(hooks.rulesOf(repeats ? 'interval' : type.toLowerCase(), at)) : {};
        if (rule.startLate) resource._idleTimeout += rule.startLate;
        resources.set(id, { at: at ?? running, rule, repeats });
      },
      before(id) {
        [running, tick] = [resources.get(id)?.at ?? running, resources.get(id)?.tick];
        hooks.pauseAfterTask(resources.get(id)?.rule?.pauseAfterCallback);
      },
      after(id) {
        const resource = resources.get(id);
        if (resource?.repeats) resource.rule = hooks.begin(hooks.rulesOf('interval', resource.at));
      },
    })
    .enable();
  return hooks;
}

module.exports = watchCalls;
