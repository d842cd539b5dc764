'use strict';
/** @import { Hooks } from './types.js' */

/** Gives the clock readings and the random numbers that the rules list. @param {Hooks} hooks */
function forceValues(hooks) {
  /** What each clock really read when it had the value 0. @type {Record<string, number>} */
  const starts = { random: 0 };
  const { now } = Date;

  /** @param {string} call @param {() => number} real */
  function next(call, real) {
    const at = hooks.caller();
    const rule = hooks.rules.find((each) => each.call === call && each.at === at);
    const value = rule?.values?.[hooks.count(call, at) - (rule.nth ?? 1)];
    if (value === undefined) return real();
    if (call in starts) return starts[call] + value;
    if (rule?.keepsPhase) hooks.pause((value - (now() % 1000) + 1000) % 1000);
    starts[call] = rule?.keepsPhase ? Math.round((real() - value) / 1000) * 1000 : real() - value;
    return starts[call] + value;
  }

  /** @param {any} realm Its global object. */
  function install(realm) {
    hooks.wrap(realm.Math, 'random', (own) => next('random', () => own()));
    hooks.wrap(realm.Date, 'now', () => next('date', now));
    realm.Date = realm.Date.prototype.constructor = new Proxy(realm.Date, {
      construct: (own, given, target) => Reflect.construct(own, given.length > 0 ? given : [next('date', now)], target),
    });
  }

  install(globalThis);
  const vm = require('node:vm');
  // Jest and jsdom give tests a realm of their own.
  hooks.wrap(vm, 'createContext', (own, given) => {
    const context = own(...given);
    install(vm.runInContext('globalThis', context));
    return context;
  });
  const { bigint } = process.hrtime;
  const origin = Number(bigint()) / 1e6 - performance.now();
  const nanoseconds = () => Math.round(next('monotonic', () => Number(bigint()) / 1e6) * 1e6);
  hooks.wrap(performance, 'now', () => nanoseconds() / 1e6 - origin);
  hooks.wrap(process.hrtime, 'bigint', () => BigInt(nanoseconds()));
  hooks.wrap(process, 'hrtime', (_, [since = [0, 0]]) => {
    const passed = nanoseconds() - since[0] * 1e9 - since[1];
    return [Math.floor(passed / 1e9), passed % 1e9];
  });
  require('node:module').syncBuiltinESMExports();
}

module.exports = forceValues;
