'use strict';
// Operations on directories and the names in them.

const native = require('../fs.native');
const { profile } = require('../internal/profile.js');
const { validateBoolean, validateInteger, validateObject, validateOneOf } = require('../internal/validate.js');
const { fromName, toMode, toOptions, toPath } = require('./arguments.js');
const { runSync, runWithPromise, together } = require('./steps.js');

/** @import { Options, Steps, RemoveOptions, Step, Style } from './types.js' */

const [S_IFMT, S_IFDIR] = [0o170000, 0o040000];

/**
 * Runs a step, and returns its error instead of throwing it.
 * @param {Step} step
 * @returns {Steps<any>}
 */
function* failureOf(step) {
  try {
    yield step;
    return undefined;
  } catch (error) {
    return error;
  }
}

/** @param {string} path @param {boolean} follow @returns {Steps<boolean>} */
function* isDirectory(path, follow) {
  const [mode] = yield (done) => native.stat(path, follow, done);
  return (mode & S_IFMT) === S_IFDIR;
}

/**
 * Tries the deepest directory first, and climbs while parents are missing.
 * @param {string} path @param {number} mode @returns {Steps<string | undefined>} the topmost one that it made
 */
function* makeWithParents(path, mode) {
  const wanted = [path];
  let topmost;
  while (wanted.length > 0) {
    const next = /** @type {string} */ (wanted.pop());
    const error = yield* failureOf((done) => native.mkdir(next, mode, done));
    const parent = next.slice(0, Math.max(next.lastIndexOf('/'), 0));
    if (!error) topmost ??= next;
    else if (error.code === 'ENOENT' && parent !== '') wanted.push(next, parent);
    else if (error.code !== 'EEXIST' || !(yield* isDirectory(next, true))) throw error;
  }
  return topmost;
}

/** @param {unknown} file @param {Options | string | number | null} [options] @returns {Steps<string | undefined>} */
function* mkdir(file, options) {
  const path = toPath(file);
  const { mode, recursive = false } = typeof options === 'object' ? (options ?? {}) : { mode: options };
  validateBoolean(recursive, 'options.recursive');
  const permissions = toMode(mode, 0o777);
  if (recursive) return yield* makeWithParents(path, permissions);
  yield (done) => native.mkdir(path, permissions, done);
  return undefined;
}

/** @param {unknown} start @param {unknown} given @returns {Steps<string | Uint8Array>} */
function* mkdtemp(start, given) {
  const [options, prefix] = [toOptions(given), toPath(start, 'prefix')];
  return fromName(yield (done) => native.mkdtemp(prefix, done), options);
}

/** @this {Style} @param {unknown} prefix @param {unknown} options @returns {Steps<object>} */
function* mkdtempDisposable(prefix, options) {
  const path = yield* mkdtemp(prefix, options);
  const absolute = require('../path.js').resolve(String(path));
  const remove = () => (this === 'sync' ? runSync(removeTree(absolute)) : runWithPromise(removeTree(absolute)));
  return { path, remove, [this === 'sync' ? Symbol.dispose : Symbol.asyncDispose]: remove };
}

/** @param {unknown} file @param {Options} [options] @returns {Steps} */
function* rmdir(file, options) {
  const path = toPath(file);
  if (profile.removesTreesWithRmdir) {
    if (options?.recursive && (yield* isDirectory(path, false))) return yield* removeTree(path);
  } else if (options?.recursive !== undefined) {
    throw require('../internal/errors.js').invalidArgValue(
      'options.recursive',
      options.recursive,
      'is no longer supported',
    );
  }
  if (options !== undefined) validateObject(options, 'options');
  yield (done) => native.rmdir(path, done);
}

/** @param {string[]} paths @returns {Step} */
const removeAll = (paths) => (done) => {
  const step = together(paths.map(removeTree));
  if (!done || !native.beginRemoval()) return step(done);
  return step((error) => {
    native.endRemoval(!error);
    done(error);
  });
};

/** @param {string} path @returns {Steps} */
function* removeDirectory(path) {
  const error = yield* failureOf((done) => native.rmdir(path, done));
  if (!error) return;
  if (error.code !== 'ENOTEMPTY') throw error;
  /** @type {native.Listing} */
  const [names] = yield (done) => native.readdir(path, false, done);
  if (names.length > 0) yield removeAll(names.map((name) => `${path}/${name}`));
  yield (done) => native.rmdir(path, done);
}

/**
 * A file that something else removes meanwhile is no error.
 * @param {string} path
 * @returns {Steps}
 */
function* removeTree(path) {
  try {
    if (yield* isDirectory(path, false)) yield* removeDirectory(path);
    else yield (done) => native.unlink(path, done);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}

/** @param {unknown} file @param {Partial<RemoveOptions>} [options] @returns {Steps} */
function* rm(file, options = {}) {
  const path = toPath(file);
  validateObject(options, 'options');
  const { force = false, recursive = false, maxRetries = 0, retryDelay = 100 } = options;
  validateBoolean(force, 'options.force');
  validateBoolean(recursive, 'options.recursive');
  validateInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1);
  validateInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1);
  try {
    if ((yield* isDirectory(path, false)) && !recursive)
      throw require('./errors.js').systemError('EISDIR', 'rm', path, 'is a directory');
  } catch (error) {
    if (!force || error.code !== 'ENOENT') throw error;
  }
  for (let retries = 1; ; retries++) {
    try {
      return yield* removeTree(path);
    } catch (error) {
      if (error.code !== 'ENOTEMPTY' || retries > maxRetries) throw error;
    }
    yield (done) => done && require('../timers.js').setTimeout(done, retries * retryDelay);
  }
}

/** @param {unknown} file @returns {Steps} */
function* unlink(file) {
  const path = toPath(file);
  yield (done) => native.unlink(path, done);
}

/** @param {unknown} oldPath @param {unknown} newPath @returns {Steps} */
function* rename(oldPath, newPath) {
  const [from, to] = [toPath(oldPath, 'oldPath'), toPath(newPath, 'newPath')];
  yield (done) => native.rename(from, to, done);
}

/** @param {unknown} existingPath @param {unknown} newPath @returns {Steps} */
function* link(existingPath, newPath) {
  const [existing, path] = [toPath(existingPath, 'existingPath'), toPath(newPath, 'newPath')];
  yield (done) => native.link(existing, path, done);
}

/** @param {unknown} to @param {unknown} file @param {unknown} [type] @returns {Steps} */
function* symlink(to, file, type) {
  validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
  const [target, path] = [toPath(to, 'target'), toPath(file)];
  yield (done) => native.symlink(target, path, done);
}

/** @param {unknown} file @param {unknown} given @returns {Steps<unknown[]>} */
function* readdir(file, given) {
  const [options, path] = [toOptions(given), toPath(file)];
  const recursive = options.recursive ?? false;
  validateBoolean(recursive, 'options.recursive');
  /** @type {native.Listing} */
  const listing = yield (done) => native.readdir(path, recursive, done);
  if (recursive && profile.listsTreesInSeveralJobs) {
    const { S_IFDIR } = require('./constants.js');
    for (const kind of listing[1]) if (kind === S_IFDIR) yield (done) => native.queueEmptyWork('readdir', done);
  }
  if (options.withFileTypes) return require('./stats.js').toDirents(path, listing, options);
  return listing[0].map((name) => fromName(name, options));
}

module.exports = { mkdir, mkdtemp, mkdtempDisposable, rmdir, rm, unlink, rename, link, symlink, readdir };
