'use strict';
// What the global scopes of a page and of a worker have in common.

const { defineCommonGlobals, defineGlobals } = require('#web/globals.js');
const host = require('#web/host.js');
const { setDynamicImport } = require('#web/modules.native');
const runtime = require('#web/runtime.native');
const { console } = require('./console.js');
const { delayTask, queueTask } = require('./tasks.native');

/** @param {() => void} callback */
function queueMicrotask(callback) {
  require('./base/idl.js').requireCallback(callback, 'Window.queueMicrotask');
  runtime.queueMicrotask(callback);
}

/** @param {unknown} error */
function reportError(error) {
  runtime.reportException(error);
}

/**
 * @param {'page' | 'worker'} kind
 * @param {() => string} baseUrl
 * @param {import('./scripting/errors.js').OnUnhandled} [unhandled] Takes each error that no listener has cancelled.
 */
function installScope(kind, baseUrl, unhandled) {
  Object.assign(host, { baseUrl, hasDocument: kind === 'page', formBoundary: ['WebKitFormBoundary', 16] });
  host.queueFinalizer = (callback) => host.setBackgroundTimer(callback, 0);
  host.setBackgroundTimer = (callback, delay) => void delayTask('timer', callback, delay);
  host.reportException = (error, place) => require('./scripting/errors.js').reportException(error, place, unhandled);
  host.reportRejections = () => require('./scripting/errors.js').reportRejections();
  host.loadingTimeline = () => require('./performance/loading.js');
  host.pickMessage = (inChromium) => inChromium;
  host.bodyOf = (bytes, isBlob) => require('./network/content.js').bodyOf(bytes, isBlob);
  host.blobStream = (bytes) => require('./network/content.js').blobStream(bytes);
  host.afterBodyRead = (callback) => void queueTask('body-reading', callback);
  // Chromium keeps blobs in another process, so their bytes arrive after the tasks that the current one queues.
  host.afterBlobRead = (_, callback) => void queueTask('file-reading', () => queueTask('file-reading', callback));

  setDynamicImport((...request) => require('./scripting/module-scripts.js').importDynamically(...request));

  require('#web/intl/globals.js');
  defineCommonGlobals();
  defineGlobals(require, {
    '#web/event-types.js': 'PromiseRejectionEvent',
    '#web/streams/compression.js': 'CompressionStream DecompressionStream',
    './indexeddb/cursor.js': 'IDBCursor IDBCursorWithValue',
    './indexeddb/database.js': 'IDBDatabase',
    './indexeddb/factory.js': 'indexedDB IDBFactory',
    './indexeddb/key-range.js': 'IDBKeyRange',
    './indexeddb/object-store.js': 'IDBObjectStore IDBIndex',
    './indexeddb/request.js': 'IDBRequest IDBOpenDBRequest IDBVersionChangeEvent',
    './indexeddb/schema.js': 'DOMStringList',
    './indexeddb/source.js': 'IDBRecord',
    './indexeddb/transaction.js': 'IDBTransaction',
    './canvas/context.js': 'OffscreenCanvasRenderingContext2D',
    './canvas/image-data.js': 'ImageData',
    './canvas/offscreen.js': 'OffscreenCanvas',
    './canvas/path.js': 'Path2D',
    './canvas/styles.js': 'CanvasGradient CanvasPattern',
    './canvas/text.js': 'TextMetrics',
    './messaging/broadcast.js': 'BroadcastChannel',
    './messaging/channel.js': 'MessageChannel MessagePort',
    './network/event-source.js': 'EventSource',
    './network/fetch.js': 'fetch',
    './network/file-reader.js': kind === 'page' ? 'FileReader' : 'FileReader FileReaderSync',
    './network/progress.js': 'ProgressEvent',
    './network/websocket.js': 'WebSocket CloseEvent',
    './network/xhr.js': 'XMLHttpRequest XMLHttpRequestEventTarget XMLHttpRequestUpload',
    './performance/loading.js': `PerformanceResourceTiming${kind === 'page' ? ' PerformanceNavigationTiming PerformanceTiming PerformanceNavigation' : ''}`,
    './performance/observer.js': 'PerformanceObserver PerformanceObserverEntryList',
    './rendering/frame-callbacks.js': 'requestAnimationFrame cancelAnimationFrame',
    './scheduling/scheduler.js': 'scheduler Scheduler',
    './scheduling/task-signal.js': 'TaskController TaskSignal TaskPriorityChangeEvent',
    './storage/caches.js': 'caches Cache CacheStorage',
    './storage/locks.js': 'Lock LockManager',
    './storage/manager.js': 'StorageManager',
    './storage/permissions.js': 'Permissions PermissionStatus',
    './style/matrix.js': 'DOMMatrix DOMMatrixReadOnly',
    './style/points.js': 'DOMPoint DOMPointReadOnly DOMQuad',
    './style/rects.js': 'DOMRect DOMRectReadOnly',
    './url.js': 'URL',
    './worker/worker.js': 'Worker',
    './scheduling/timers.js': 'setTimeout clearTimeout setInterval clearInterval',
  });
  Object.defineProperty(globalThis, 'console', { value: console, writable: true, configurable: true });
  Object.assign(globalThis, { queueMicrotask, reportError, isSecureContext: true, crossOriginIsolated: false });
}

module.exports = { installScope };
