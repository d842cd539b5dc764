'use strict';
// When bytes that are already in memory reach the program, and in what form.

const { decodeUtf8 } = require('./encoding.native');
const host = require('./host.js');
const { queueMicrotask } = require('./runtime.native');

/**
 * Node reads memory in microtasks, and a browser in a task.
 * @param {number} ticks How many microtasks Node takes.
 * @param {() => void} callback
 */
function afterMemoryRead(ticks, callback) {
  if (host.kind !== 'node') host.queueTask('body-reading', callback);
  else queueMicrotask(ticks > 1 ? () => afterMemoryRead(ticks - 1, callback) : callback);
}

/**
 * A browser keeps blobs in another process, so the answer comes behind whatever the current task queues.
 * @param {number} ticks How many microtasks Node takes.
 * @param {() => void} callback
 */
function afterBlobRead(ticks, callback) {
  if (host.kind === 'node') afterMemoryRead(ticks, callback);
  else host.queueTask('file-reading', () => host.queueTask('file-reading', callback));
}

/** @satisfies {Record<string, (bytes: Uint8Array) => unknown>} */
const readAs = {
  text: (bytes) => decodeUtf8(bytes),
  json: (bytes) => JSON.parse(decodeUtf8(bytes)),
  bytes: (bytes) => bytes.slice(),
  arrayBuffer: (bytes) => bytes.slice().buffer,
};

module.exports = { afterBlobRead, afterMemoryRead, readAs };
