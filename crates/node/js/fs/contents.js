'use strict';
// Operations on whole files.

const native = require('../fs.native');
const { profile } = require('../internal/profile.js');
const { validateBoolean, validateInteger } = require('../internal/validate.js');
const { isUtf8, toBuffer, toData, toFd, toFlags, toMode, toOptionBits, toOptions, toPath } = require('./arguments.js');
const { CHUNK, throwIfAborted } = require('./steps.js');

/** @import { Steps, Style } from './types.js' */

const COPYFILE_EXCL = 1;

const inChunks = () => require('./chunks.js');

/** @param {Style} style @param {unknown} file */
function isOpen(style, file) {
  if (style !== 'promise') return typeof file === 'number';
  return typeof file === 'object' && file instanceof require('./file-handle.js').FileHandle;
}

/**
 * Runs steps on a file that the caller opened: a descriptor, or a FileHandle, which must not close meanwhile.
 * @template T @param {any} file @param {string} name @param {(fd: number) => Steps<T>} steps @returns {Steps<T>}
 */
function withOpenFile(file, name, steps) {
  return typeof file === 'number' ? steps(toFd(file)) : require('./file-handle.js').holding(file, name, steps);
}

/** @this {Style} @param {unknown} file @param {unknown} given @returns {Steps<string | Uint8Array>} */
function* readFile(file, given) {
  const { encoding, flag, signal, buffer } = toOptions(given);
  if (buffer !== undefined) require('#web/runtime.native').unsupported("readFile's buffer option", 'use fs.read');
  /** @type {string | Uint8Array | native.LongFile} */
  let contents;
  if (isOpen(this, file)) {
    contents = yield* withOpenFile(file, 'readFile', (fd) => inChunks().readOpenFile(this, fd, signal));
  } else {
    throwIfAborted(signal);
    const path = toPath(file);
    const flags = toFlags(flag);
    if (this !== 'sync' && profile.movesFilesInSeveralJobs) {
      const fd = yield (done) => native.open(path, flags, 0o666, done);
      contents = yield* inChunks().closing(fd, inChunks().readMeasured(fd, signal));
    } else {
      contents = yield (done) => native.readFile(path, flags, done ? CHUNK : 2 ** 31 - 1, isUtf8(encoding), done);
    }
    if (Array.isArray(contents))
      contents = yield* inChunks().closing(contents[0], inChunks().readChunks(...contents, signal));
    throwIfAborted(signal);
  }
  if (typeof contents === 'string') return contents;
  return encoding ? toBuffer(contents).toString(encoding) : toBuffer(contents);
}

/**
 * @param {Style} style
 * @param {unknown} file
 * @param {any} given
 * @param {unknown} options
 * @param {string} defaultFlag
 * @returns {Steps}
 */
function* save(style, file, given, options, defaultFlag) {
  const { encoding, flag, mode, signal, flush } = toOptions(options);
  if (flush !== undefined && flush !== null) validateBoolean(flush, 'options.flush');
  const permissions = toMode(mode, 0o666);
  const streamed =
    style === 'promise' && typeof given === 'object' && !ArrayBuffer.isView(given) && inChunks().isIterable(given);
  const data = streamed ? '' : toData(given, encoding, 'data');
  /** @param {number} fd */
  const writeTo = (fd) => inChunks().writeOpenFile(style, fd, streamed ? given : data, { encoding, signal, flush });
  if (isOpen(style, file)) return yield* withOpenFile(file, 'writeFile', writeTo);
  throwIfAborted(signal);
  const path = toPath(file);
  const flags = toFlags(flag || defaultFlag);
  const isInSeveralJobs = style !== 'sync' && profile.movesFilesInSeveralJobs;
  if (isInSeveralJobs || flush || streamed || (style === 'promise' && data.length > CHUNK)) {
    const fd = yield (done) => native.open(path, flags, permissions, done);
    return yield* inChunks().closing(fd, writeTo(fd));
  }
  yield (done) => native.writeFile(path, flags, permissions, data, done);
  throwIfAborted(signal);
}

/** @this {Style} @param {unknown} file @param {unknown} data @param {unknown} options @returns {Steps} */
function writeFile(file, data, options) {
  return save(this, file, data, options, 'w');
}

/** @this {Style} @param {unknown} file @param {unknown} data @param {unknown} options @returns {Steps} */
function appendFile(file, data, options) {
  return save(this, file, data, options, 'a');
}

/** @param {unknown} from @param {unknown} to @param {unknown} [mode] @returns {Steps} */
function* copyFile(from, to, mode) {
  const [source, destination] = [toPath(from, 'src'), toPath(to, 'dest')];
  const exclusive = (toOptionBits(mode) & COPYFILE_EXCL) !== 0;
  yield (done) => native.copyFile(source, destination, exclusive, done);
}

/** @param {unknown} file @returns {Steps} */
function* truncate(file, size = 0) {
  validateInteger(size, 'len');
  const path = toPath(file);
  const fd = yield (done) => native.open(path, toFlags('r+'), 0, done);
  yield* inChunks().closing(fd, require('./descriptors.js').ftruncate(fd, size));
}

/** @this {Style} @param {unknown} file @param {unknown} flag @param {unknown} mode @returns {Steps<unknown>} */
function* open(file, flag, mode) {
  const [path, flags, permissions] = [toPath(file), toFlags(flag), toMode(mode, 0o666)];
  const fd = yield (done) => native.open(path, flags, permissions, done);
  return this === 'promise' ? new (require('./file-handle.js').FileHandle)(fd, path) : fd;
}

module.exports = { readFile, writeFile, appendFile, copyFile, truncate, open };
