'use strict';
// `cp`: copying a tree, one entry after another.

const native = require('../fs.native');
const { codedError } = require('../internal/errors.js');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('../internal/validate.js');
const { dirname, join, resolve } = require('../path.js');
const { toPath } = require('./arguments.js');
const { copyFile } = require('./contents.js');
const { systemError } = require('./errors.js');
const { mkdir } = require('./names.js');
const { settled } = require('./steps.js');
const { Stats } = require('./stats.js');

/** @import { CopyOptions, Steps } from './types.js' */

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/** @param {string} path @param {string} directory */
const isWithin = (path, directory) => join(resolve(path), '/').startsWith(join(resolve(directory), '/'));

/** @param {string} from @param {string} to */
const intoItself = (from, to) =>
  systemError('CP_EINVAL', 'cp', to, `cannot copy ${from} to a subdirectory of self ${to}`);

/** @param {string} path @param {boolean} follow @returns {Steps<Stats | undefined>} */
function* statIfThere(path, follow) {
  try {
    return new Stats(yield (done) => native.stat(path, follow, done));
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Stats} source
 * @param {Stats | undefined} target
 */
function checkPair(from, to, source, target) {
  if (source.ino === target?.ino) throw systemError('CP_EINVAL', 'cp', to, 'src and dest cannot be the same');
  if (!source.isDirectory()) {
    if (!target?.isDirectory()) return;
    throw systemError('CP_NON_DIR_TO_DIR', 'cp', to, `cannot overwrite directory ${to} with non-directory ${from}`);
  }
  if (target && !target.isDirectory()) {
    throw systemError('CP_DIR_TO_NON_DIR', 'cp', to, `cannot overwrite non-directory ${to} with directory ${from}`);
  }
  if (isWithin(to, from)) throw intoItself(from, to);
}

/**
 * Makes the directories above `to`. A link among them could lead into the source, and the copy would never end.
 * @param {string} from @param {string} to @param {Stats} source @returns {Steps}
 */
function* prepareParents(from, to, source) {
  for (let parent = dirname(resolve(to)); parent !== '/'; parent = dirname(parent)) {
    if ((yield* statIfThere(parent, true))?.ino === source.ino) throw intoItself(from, to);
  }
  yield* mkdir(dirname(to), { recursive: true });
}

/**
 * @param {string} from
 * @param {string} to
 * @param {Stats | undefined} target
 * @param {CopyOptions} options
 * @returns {Steps}
 */
function* copyLink(from, to, target, { verbatimSymlinks }) {
  const text = yield (done) => native.readlink(from, done);
  const pointee = resolve(dirname(from), text);
  if (target?.isSymbolicLink()) {
    const oldPointee = resolve(dirname(to), yield (done) => native.readlink(to, done));
    const leadsToDirectory = (yield* statIfThere(from, true))?.isDirectory();
    if (leadsToDirectory && isWithin(oldPointee, pointee)) throw intoItself(pointee, oldPointee);
    if (leadsToDirectory && isWithin(pointee, oldPointee)) {
      throw systemError('CP_SYMLINK_TO_SUBDIRECTORY', 'cp', to, `cannot overwrite ${oldPointee} with ${pointee}`);
    }
    yield (done) => native.unlink(to, done);
  }
  yield (done) => native.symlink(verbatimSymlinks ? text : pointee, to, done);
}

/** @param {unknown} answer A filter's. @returns {import('./types.js').Step} */
const verdictOf = (answer) => (done) => {
  if (done || !(answer instanceof Promise)) return settled(answer)(done);
  const message = 'Expected boolean to be returned from the "filter" function but got an instance of Promise.';
  throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
};

/** @param {string} from @param {string} to @param {CopyOptions} options @param {boolean} isTop @returns {Steps} */
function* copyEntry(from, to, options, isTop) {
  if (options.filter && !(yield verdictOf(options.filter(from, to)))) return;
  const source = new Stats(yield (done) => native.stat(from, options.dereference, done));
  const target = yield* statIfThere(to, options.dereference);
  checkPair(from, to, source, target);
  if (isTop) yield* prepareParents(from, to, source);
  if (source.isDirectory() && !options.recursive)
    throw systemError('EISDIR', 'cp', from, `${from} is a directory (not copied)`);
  if (source.isSocket()) throw systemError('CP_SOCKET', 'cp', to, `cannot copy a socket file: ${to}`);
  if (source.isSymbolicLink()) return yield* copyLink(from, to, target, options);
  if (target && !options.force && options.errorOnExist)
    throw systemError('CP_EEXIST', 'cp', to, `${to} already exists`);
  if (source.isDirectory()) {
    if (!target) yield* mkdir(to);
    const [names] = yield (done) => native.readdir(from, false, done);
    for (const name of names) yield* copyEntry(join(from, name), join(to, name), options, false);
    if (!target) yield (done) => native.chmod(to, source.mode, done);
  } else if (!target || options.force) {
    if (target) yield (done) => native.unlink(to, done);
    yield* copyFile(from, to, options.mode);
    if (options.preserveTimestamps) yield (done) => native.utimes(to, true, source.atimeMs, source.mtimeMs, done);
  }
}

/** @param {unknown} from @param {unknown} to @param {Partial<CopyOptions>} [given] @returns {Steps} */
function* cp(from, to, given = {}) {
  validateObject(given, 'options');
  const options = { ...SWITCHES, ...given };
  for (const name of Object.keys(SWITCHES))
    validateBoolean(options[/** @type {keyof SWITCHES} */ (name)], `options.${name}`);
  validateInteger(options.mode ?? 0, 'mode', 0, 7);
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  yield* copyEntry(toPath(from, 'src'), toPath(to, 'dest'), options, true);
}

module.exports = { cp };
