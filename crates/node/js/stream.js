'use strict';

const { unsupported } = require('#web/runtime.native');
const { asBuffer, isUint8Array } = require('./buffer/bytes.js');
const { validateFunction } = require('./internal/validate.js');
const { Stream } = require('./stream/base.js');
const { Duplex } = require('./stream/duplex.js');
const { Readable } = require('./stream/readable.js');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./stream/side.js');
const { destroyAny, isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('./stream/status.js');
const { PassThrough, Transform } = require('./stream/transform.js');
const { Writable } = require('./stream/writable.js');

/** @import { PipelineCallback } from './stream/pipeline.js' */

/** @param {unknown[]} stages With the callback last. */
function pipeline(...stages) {
  const callback = /** @type {PipelineCallback} */ (stages.pop());
  validateFunction(callback, 'streams[stream.length - 1]');
  return require('./stream/pipeline.js').runPipeline(stages, callback);
}

/** @type {typeof import('./stream/finished.js').finished} */
const finished = (stream, ...rest) => require('./stream/finished.js').finished(stream, ...rest);

/** @type {typeof import('./stream/finished.js').addAbortSignal} */
const addAbortSignal = (signal, stream) => require('./stream/finished.js').addAbortSignal(signal, stream);

const promises = () => require('./stream/promises.js');
const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(pipeline, promisified, { enumerable: true, get: () => promises().pipeline });
Object.defineProperty(finished, promisified, { enumerable: true, get: () => promises().finished });
Object.defineProperty(Stream, 'promises', { enumerable: true, configurable: true, get: promises });

/** @param {object} owner @param {string} prefix @param {string[]} names @param {string} advice */
function declareMissing(owner, prefix, names, advice) {
  for (const name of names) {
    const value = () => unsupported(`${prefix}${name}()`, advice);
    Object.defineProperty(owner, name, {
      value,
      writable: true,
      configurable: true,
      enumerable: typeof owner === 'function',
    });
  }
}

const HELPERS = [
  'compose',
  'drop',
  'every',
  'filter',
  'find',
  'flatMap',
  'forEach',
  'map',
  'reduce',
  'some',
  'take',
  'toArray',
];
declareMissing(Readable.prototype, 'readable.', HELPERS, 'Read the stream with `for await` instead.');
declareMissing(Stream, 'stream.', ['compose', 'duplexPair'], 'Use stream.pipeline() or a Duplex of your own instead.');
declareMissing(Duplex, 'Duplex.', ['from'], 'Use Readable.from() or a Duplex of your own instead.');
for (const Class of [Readable, Writable, Duplex]) {
  declareMissing(Class, `${Class.name}.`, ['fromWeb', 'toWeb'], "Use Node's own streams instead of web streams.");
}

module.exports = Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  pipeline,
  finished,
  addAbortSignal,
  destroy: destroyAny,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  // The readable-stream package calls these.
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: isUint8Array,
  _uint8ArrayToBuffer: asBuffer,
});
