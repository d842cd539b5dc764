'use strict';
// Makes the global object Node's.

const { defineCommonGlobals, defineGlobals, defineLazy } = require('#web/globals.js');
const host = require('#web/host.js');
const runtime = require('#web/runtime.native');
const processObject = require('./internal/process-object.js');
const { profile } = require('./internal/profile.js');
const { handleUncaught } = require('./process/lifecycle.js');
const { nextTick, queueMicrotask } = require('./ticks.native');

const bodies = () => require('./fetch/bodies.js');

processObject.get = () => require('./process.js');
host.baseUrl = () => undefined;
host.setBackgroundTimer = (callback, delay) => void require('./timers.js').setTimeout(callback, delay).unref();
host.queueFinalizer = (callback) => {
  // It runs in the next turn, if there is one. An unreferenced immediate would let the poll sleep first.
  require('./timers.js').setImmediate(callback).unref();
  host.setBackgroundTimer(() => {}, 0);
};
host.reportException = (error, place) => handleUncaught(error, place, 'uncaughtException');
host.pickMessage = (_inChromium, inNode) => inNode;
host.bodyOf = (bytes, isBlob) => bodies().bodyOf(bytes, isBlob);
host.blobStream = (bytes) => bodies().blobStream(bytes);
host.iterableStream = (iterable) => bodies().iterableStream(iterable);
host.afterBodyRead = (callback) => callback();
host.afterBlobRead = (count, callback) =>
  runtime.queueMicrotask(count > 1 ? () => host.afterBlobRead(count - 1, callback) : callback);
host.formBoundary = ['formdata-undici-', 12];
host.callListener = (callback, thisArg, args) => require('./events/errors.js').callGuarded(callback, thisArg, args);
host.nextTick = nextTick;
host.performanceMembers = () => require('./perf_hooks/timing.js');
host.errorsHaveCodes = host.marksResources = host.hasLaxMeasures = host.sharesMemory = true;
host.dispatchesAtTargetOnly = host.inheritsIsTrusted = host.awaitsHandleEvent = host.acceptsProxies = true;
host.allowsForbiddenHeaders = host.keepsBlobTypeParameters = host.passesOnBodyErrors = host.unescapesFormNames = true;
host.hasReadableStreamFrom = host.cancelsTransformers = host.wrapsStreamResults = host.settlesTransformsEarly = true;
host.closesDecoderInFlush = host.iteratesFromQueue = host.pipesInBatches = true;
host.hidesProxies = profile.hidesProxies;
host.bracketsSymbolKeys = profile.bracketsSymbolKeys;

for (const native of [nextTick, queueMicrotask]) Object.defineProperty(native, 'length', { value: 1 });

require('#web/intl/globals.js');
defineCommonGlobals();
require('./language.js');
defineGlobals(require, {
  './buffer.js': 'Buffer',
  './crypto/subtle.js': 'crypto Crypto CryptoKey SubtleCrypto',
  './fetch.js': 'fetch',
  './websocket.js': 'WebSocket CloseEvent',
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
