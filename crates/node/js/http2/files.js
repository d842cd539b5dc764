'use strict';
// `respondWithFile` and `respondWithFD`.

const { Buffer } = require('../buffer.js');
const fs = require('../fs.js');
const { CODES } = require('./constants.js');
const { http2Error } = require('./errors.js');
const { StreamState } = require('./stream-state.js');

/** @import { Headers } from './headers.js' */
/** @typedef {Record<string, any>} Options */

const CHUNK_SIZE = 64 * 1024;

/** @param {any} stream @param {number} fd @param {Headers} headers @param {Options} options @param {() => void} [release] */
function send(stream, fd, headers, { offset = -1, length = -1, ...options }, release = () => {}) {
  const state = StreamState.of(stream);
  try {
    stream.respond(headers, { ...options, endStream: false });
  } catch (error) {
    release();
    return void stream.destroy(error);
  }
  state.isSendingFile = true;
  stream.end();
  /** @param {number} position @param {number} left */
  const next = (position, left) => {
    const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_SIZE));
    fs.read(fd, chunk, 0, chunk.length, position, (/** @type {Error | null} */ error, /** @type {number} */ count) => {
      if (count > 0 && !stream.closed)
        return state.write(chunk.subarray(0, count), () => next(position < 0 ? -1 : position + count, left - count));
      release();
      if (error) stream.close(CODES.INTERNAL_ERROR);
      else state.endData();
    });
  };
  next(offset, length < 0 ? Infinity : length);
}

/** Whether the program, having seen the file's attributes, still wants it sent. @param {any} stream @param {object} stats @param {Headers} headers @param {Options} options */
function isWanted(stream, stats, headers, { statCheck, offset = 0, length = -1 }) {
  return statCheck?.call(stream, stats, headers, { offset, length }) !== false && !stream.headersSent;
}

/** @param {any} stream @param {number} fd @param {Headers} headers @param {Options} options */
function sendDescriptor(stream, fd, headers, options) {
  if (!options.statCheck) return send(stream, fd, headers, options);
  fs.fstat(fd, (/** @type {Error | null} */ error, /** @type {object} */ stats) => {
    if (error || stream.destroyed || stream.closed) stream.destroy(error ?? http2Error('INVALID_STREAM'));
    else if (isWanted(stream, stats, headers, options)) send(stream, fd, headers, options);
  });
}

/** @param {any} stream @param {string} path @param {Headers} headers @param {Options} options */
function sendPath(stream, path, headers, options) {
  const { offset = 0, length = -1, onError } = options;
  const fail = (/** @type {Error} */ error) => (onError ? onError(error) : stream.destroy(error));
  fs.open(path, 'r', (/** @type {Error | null} */ failure, /** @type {number} */ fd) => {
    if (failure) return fail(failure);
    const release = () => fs.close(fd, () => {});
    if (stream.destroyed || stream.closed) return release();
    fs.fstat(fd, (/** @type {Error | null} */ error, /** @type {any} */ stats) => {
      if (stats?.isDirectory()) error = http2Error('SEND_FILE');
      else if (stats && !stats.isFile() && (offset > 0 || length >= 0)) error = http2Error('SEND_FILE_NOSEEK');
      if (error || stream.destroyed || stream.closed || !isWanted(stream, stats, headers, options)) {
        release();
        return error && fail(error);
      }
      if (!stats.isFile()) return send(stream, fd, headers, { ...options, offset: -1 }, release);
      const size = Math.max(Math.min(stats.size - offset, length < 0 ? Infinity : length), 0);
      for (const name of Object.keys(headers)) if (name.toLowerCase() === 'content-length') delete headers[name];
      send(stream, fd, { ...headers, 'content-length': size }, { ...options, offset, length: size }, release);
    });
  });
}

module.exports = { sendDescriptor, sendPath };
