'use strict';
// Makes the global object Node's.

const { defineCommonGlobals, defineGlobals, defineLazy } = require('#web/globals.js');
const host = require('#web/host.js');
const { handleUncaught } = require('./process/lifecycle.js');
const { nextTick, queueMicrotask } = require('./ticks.native');

host.kind = 'node';
host.baseUrl = () => undefined;
host.setBackgroundTimer = (callback, delay) => void require('./timers.js').setTimeout(callback, delay).unref();
host.nextTick = nextTick;
host.setImmediate = (callback) => void require('./timers.js').setImmediate(callback);
host.callListener = (callback, thisArg, args) => require('./events/errors.js').callGuarded(callback, thisArg, args);
host.reportException = (error, place) => handleUncaught(error, place, 'uncaughtException');

for (const native of [nextTick, queueMicrotask]) Object.defineProperty(native, 'length', { value: 1 });

require('./language.js');
defineCommonGlobals();
defineGlobals(require, {
  './buffer.js': 'Buffer',
  './crypto/subtle.js': 'crypto Crypto SubtleCrypto',
  './fetch.js': 'fetch',
  './worker/broadcast.js': 'BroadcastChannel',
  './worker/port.js': 'MessageChannel MessagePort',
  './navigator.js': 'navigator Navigator',
  './perf_hooks.js': 'PerformanceObserver PerformanceObserverEntryList',
  './stream/web.js': 'CompressionStream DecompressionStream',
  './timers.js': 'setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate',
});
defineLazy(globalThis, 'console', () => require('./console/global.js'));
defineLazy(globalThis, 'process', () => require('./process.js'));
Object.assign(globalThis, { global: globalThis, queueMicrotask });
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
