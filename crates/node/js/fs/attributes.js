'use strict';
// Operations on a file's attributes. Most come in three kinds: on a path, on a link itself, and on a descriptor.

const native = require('../fs.native');
const { validateAbortSignal, validateInteger } = require('../internal/validate.js');
const { toFd, toMode, toOptionBits, toPath } = require('./arguments.js');
const { throwIfAborted, untilAborted } = require('./steps.js');
const { BigIntStats, StatFs, Stats } = require('./stats.js');

/** @import { Operation, Options, Steps, Step, Style, ToFile } from './types.js' */

const MAX_ID = 2 ** 32 - 1;

/** @param {unknown} file @param {unknown} mode @returns {Steps} */
function* access(file, mode) {
  const [path, bits] = [toPath(file), toOptionBits(mode)];
  yield (done) => native.access(path, bits, done);
}

/** @param {ToFile} toFile @param {boolean} follow @returns {Operation} */
const statWith = (toFile, follow) =>
  /**
   * @this {Style}
   * @param {unknown} given
   * @param {Options | null} [options]
   * @returns {Steps<Stats | BigIntStats | undefined>}
   */
  function* (given, options) {
    const file = toFile(given);
    const signal = this === 'sync' ? undefined : options?.signal;
    validateAbortSignal(signal, 'options.signal');
    throwIfAborted(signal);
    /** @type {Step} */
    const request = (done) => native.stat(file, follow, done);
    try {
      const attributes = yield signal ? untilAborted(signal, request) : request;
      return options?.bigint ? new BigIntStats(attributes) : new Stats(attributes);
    } catch (error) {
      const tolerant = options?.throwIfNoEntry === false && (follow || this === 'sync');
      if (tolerant && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return undefined;
      throw error;
    }
  };

/** @param {unknown} file @param {Options | null} [options] @returns {Steps<StatFs>} */
function* statfs(file, options) {
  const path = toPath(file);
  try {
    yield (done) => native.access(path, 0, done);
  } catch (error) {
    throw Object.assign(error, { syscall: 'statfs', message: error.message.replace(', access', ', statfs') });
  }
  return new StatFs(options?.bigint ? BigInt : Number);
}

/** @param {ToFile} toFile */
const chmodWith = (toFile) =>
  /** @param {unknown} given @param {unknown} mode @returns {Steps} */
  function* (given, mode) {
    const [file, permissions] = [toFile(given), toMode(mode)];
    yield (done) => native.chmod(file, permissions, done);
  };

/** @param {ToFile} toFile @param {boolean} follow */
const chownWith = (toFile, follow) =>
  /** @param {unknown} given @param {number} owner @param {number} group @returns {Steps} */
  function* (given, owner, group) {
    const file = toFile(given);
    validateInteger(owner, 'uid', -1, MAX_ID);
    validateInteger(group, 'gid', -1, MAX_ID);
    yield (done) => native.chown(file, follow, owner >>> 0, group >>> 0, done);
  };

/**
 * A number counts seconds, and a negative one means now.
 * @param {unknown} time
 * @param {string} name
 */
function toMilliseconds(time, name) {
  if (time instanceof Date) return time.getTime();
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time) * 1000;
  if (typeof time === 'number' && Number.isFinite(time)) return time < 0 ? Date.now() : time * 1000;
  throw require('../internal/errors.js').invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** @param {ToFile} toFile @param {boolean} follow */
const utimesWith = (toFile, follow) =>
  /** @param {unknown} given @param {unknown} atime @param {unknown} mtime @returns {Steps} */
  function* (given, atime, mtime) {
    const file = toFile(given);
    const accessed = toMilliseconds(atime, toFile === toFd ? 'atime' : 'time');
    const modified = toMilliseconds(mtime, toFile === toFd ? 'mtime' : 'time');
    yield (done) => native.utimes(file, follow, accessed, modified, done);
  };

module.exports = {
  access,
  stat: statWith(toPath, true),
  lstat: statWith(toPath, false),
  fstat: statWith(toFd, true),
  statfs,
  chmod: chmodWith(toPath),
  fchmod: chmodWith(toFd),
  chown: chownWith(toPath, true),
  lchown: chownWith(toPath, false),
  fchown: chownWith(toFd, true),
  utimes: utimesWith(toPath, true),
  lutimes: utimesWith(toPath, false),
  futimes: utimesWith(toFd, true),
};
