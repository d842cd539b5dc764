'use strict';

// Questions about a stream that may be ours, a package's copy of Node's, or a bare emitter. They go by shape, and
// answer null where the stream does not say.

const { nextTick } = require('../ticks.native');
const errors = require('./errors.js');

/** @import { Lifecycle } from './lifecycle.js' */
/** @import { AnyStream, Failure } from './types.js' */

/** The symbols under which other implementations report their status. @param {string} question */
const statusKey = (question) => Symbol.for(`nodejs.stream.${question}`);

/** Either state has the fields that describe the whole stream. @param {AnyStream} stream */
const stateOf = (stream) =>
  /** @type {Partial<Lifecycle> | undefined} */ (stream._writableState ?? stream._readableState);

/** @param {any} value @returns {value is AnyStream} */
function isStream(value) {
  if (!value) return false;
  if (value._readableState || value._writableState) return true;
  return typeof value.on === 'function' && (typeof value.write === 'function' || typeof value.pipe === 'function');
}

/** @param {AnyStream} stream */
function hasReadSide(stream) {
  if (typeof stream?.pipe !== 'function' || typeof stream.on !== 'function') return false;
  // A Writable has a `pipe` too, which only fails.
  return !stream._writableState || (stream._readableState !== undefined && stream._readableState.readable !== false);
}

/** @param {AnyStream} stream */
function hasWriteSide(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') return false;
  return !stream._readableState || stream._writableState?.writable !== false;
}

/** @param {AnyStream} stream @returns {Failure | null} */
function errorOf(stream) {
  const error = stateOf(stream)?.errored;
  // Old copies of the library keep only a flag there.
  return error && typeof error !== 'boolean' ? error : null;
}

/** 'end' has been emitted. @param {AnyStream} stream */
const hasEnded = (stream) =>
  hasReadSide(stream) && !stateOf(stream)?.errored && stream._readableState?.endEmitted === true;

/** Nothing is left to read, though 'end' may be still to come. @param {AnyStream} stream */
function isReadableFinished(stream) {
  const state = stream._readableState;
  if (!state || !hasReadSide(stream) || stateOf(stream)?.errored) return false;
  return state.endEmitted || (state.ended && state.length === 0);
}

/** Nothing is left to write, though 'finish' may be still to come. @param {AnyStream} stream */
function isWritableFinished(stream) {
  if (!hasWriteSide(stream)) return false;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  return state !== undefined && !stateOf(stream)?.errored && (state.finished || (state.ended && state.length === 0));
}

/** @param {AnyStream} stream */
function isDestroyed(stream) {
  return isStream(stream)
    ? Boolean(stream.destroyed || stream[statusKey('destroyed')] || stateOf(stream)?.destroyed)
    : null;
}

/** @param {AnyStream} stream @returns {boolean | null} */
function isReadable(stream) {
  const answer = stream?.[statusKey('readable')];
  if (answer != null || typeof stream?.readable !== 'boolean') return answer ?? null;
  return stream.readable && !isDestroyed(stream) && hasReadSide(stream) && !hasEnded(stream);
}

/** @param {AnyStream} stream @returns {boolean | null} */
function isWritable(stream) {
  const answer = stream?.[statusKey('writable')];
  if (answer != null || typeof stream?.writable !== 'boolean') return answer ?? null;
  const isEnded = stream.writableEnded || stream._writableState?.ended;
  return stream.writable && !isDestroyed(stream) && hasWriteSide(stream) && !isEnded;
}

/** @param {AnyStream} stream */
const isErrored = (stream) => Boolean(stream && (stream[statusKey('errored')] ?? stateOf(stream)?.errorEmitted));

/** @param {AnyStream} stream */
function isDisturbed(stream) {
  return Boolean(stream && (stream[statusKey('disturbed')] ?? (stream.readableDidRead || stream.readableAborted)));
}

/** @param {any} stream */
const isClientRequest = (stream) => Boolean(stream?.setHeader) && typeof stream.abort === 'function';

/**
 * Destroys a stream by whatever means it has. One that is cut short gets an AbortError.
 * @param {AnyStream} stream
 * @param {Failure | null} [error]
 */
function destroyAny(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  if (!error && (isReadable(stream) || isWritable(stream))) error = errors.aborted();
  const message = /** @type {Record<string, any>} */ (stream);
  const clientRequest = [message, message.req].find(isClientRequest);
  // A server can still answer a request that it has stopped reading, so the socket is spared.
  if (typeof message._consuming === 'boolean' && typeof message._dumped === 'boolean' && !clientRequest)
    message.socket = null;
  if (clientRequest) {
    clientRequest.abort();
  } else if (typeof stream.destroy === 'function') {
    stream.destroy(error);
  } else if (typeof stream.close === 'function') {
    stream.close();
  } else {
    const emitClose = () => stream.emit('close');
    const emitErrorFirst = () => {
      stream.emit('error', error);
      nextTick(emitClose);
    };
    nextTick(error ? emitErrorFirst : emitClose);
  }
  if (!stream.destroyed) stream[statusKey('destroyed')] = true;
}

module.exports = {
  destroyAny,
  errorOf,
  hasEnded,
  isClientRequest,
  hasReadSide,
  hasWriteSide,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadableFinished,
  isReadable,
  isStream,
  isWritable,
  isWritableFinished,
  stateOf,
};
