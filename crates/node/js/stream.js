'use strict';

const { defineLazy } = require('#web/globals.js');
const { asBuffer, isUint8Array } = require('./buffer/bytes.js');
const { validateFunction } = require('./internal/validate.js');
const { Stream } = require('./stream/base.js');
const { Duplex } = require('./stream/duplex.js');
const { Readable } = require('./stream/readable.js');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./stream/state.js');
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

const composing = () => require('./stream/compose.js');

for (const [name, Class] of Object.entries({ Readable, Writable, Duplex })) {
  for (const verb of ['fromWeb', 'toWeb'])
    defineLazy(Class, verb, () => Reflect.get(require('./stream/adapters.js'), name)[verb], true);
}
defineLazy(Duplex, 'from', () => composing().duplexFrom, true);
defineLazy(Stream, 'compose', () => composing().compose, true);
defineLazy(Stream, 'duplexPair', () => composing().duplexPair, true);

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
