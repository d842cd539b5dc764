'use strict';

/** @import { Failure } from './types.js' */

const errors = () => require('../internal/errors.js');

/** @param {string} code @param {string} message */
const failure = (code, message) => errors().codedError(Error, code, message);

/**
 * Keeps both errors when a second one arises while the first is being handled.
 * @param {Failure | null | undefined} earlier @param {(Failure & { errors?: unknown }) | null | undefined} later
 */
function combine(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (!Array.isArray(later.errors))
    return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
  later.errors.push(earlier);
  return later;
}

module.exports = {
  combine,
  /** @param {{ reason: unknown }} [signal] */
  aborted: (signal) => new (errors().AbortError)(undefined, signal && { cause: signal.reason }),
  alreadyFinished: () => failure('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  /** @param {unknown} chunk */
  badChunk: (chunk) => errors().invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  calledTwice: () => failure('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  /** @param {string} method */
  destroyed: (method) => failure('ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {string} method */
  notImplemented: (method) => failure('ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  notReadable: () => failure('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  /** @param {unknown} value */
  notStream: (value) => errors().invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], value),
  nullChunk: () => errors().codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  pipeToClosed: () => failure('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  prematureClose: () => failure('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => failure('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unshiftAfterEnd: () => failure('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => failure('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
