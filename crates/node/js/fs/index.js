'use strict';
// `node:fs`: the synchronous and the callback form of each operation in operations.js.

const { apply } = require('#web/intrinsics.js');
const { GROUPS } = require('./operations.js');
const { callWithCallback, runSync, runWithCallback, runWithPromise, takeCallback } = require('./steps.js');

/** @import { Operation, StreamOptions } from './types.js' */

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** @type {Record<string, any>} */
const fs = {};

/**
 * @param {Record<string, any>} target
 * @param {string} name
 * @param {number} required
 * @param {() => Record<string, Operation>} load
 */
function defineForms(target, name, required, load) {
  /** @type {Operation | undefined} */
  let operation;
  Object.assign(target, {
    /** @param {unknown[]} args */
    [name]: (...args) => callWithCallback((operation ??= load()[name]), args, required),
    /** @param {unknown[]} args */
    [`${name}Sync`]: (...args) => runSync(apply((operation ??= load()[name]), 'sync', args)),
  });
  return target;
}

for (const { load, onPaths, onDescriptors } of GROUPS) {
  for (const [name, required] of Object.entries({ ...onPaths, ...onDescriptors }))
    defineForms(fs, name, required, load);
}

/**
 * Reads and writes give a count and the caller's own buffer.
 * @param {'read' | 'readv' | 'write' | 'writev'} name @param {string} countName
 */
function defineTransfer(name, countName) {
  /** @param {string} style @param {unknown[]} args @returns {import('./types.js').Steps<Record<string, unknown>>} */
  const steps = (style, args) => apply(require('./descriptors.js')[name], style, args);
  Object.assign(fs, {
    /** @param {unknown[]} args */
    [name](...args) {
      const callback = takeCallback(require('./descriptors.js')[name], args, name === 'read' ? 1 : 2);
      runWithCallback(steps('callback', args), (error, result) => {
        callback(error, error ? 0 : result[countName], error ? args[1] : (result.buffer ?? result.buffers));
      });
    },
    /** @param {unknown[]} args */
    [`${name}Sync`]: (...args) => runSync(steps('sync', args))[countName],
  });
  /** @param {unknown[]} args */
  const value = (...args) => runWithPromise(steps('callback', args));
  Object.defineProperty(fs[name], PROMISIFIED, { value });
}

defineTransfer('read', 'bytesRead');
defineTransfer('readv', 'bytesRead');
defineTransfer('write', 'bytesWritten');
defineTransfer('writev', 'bytesWritten');

const nativeForms = defineForms({}, 'nativeRealpath', 1, () => require('./links.js'));
fs.realpath.native = nativeForms.nativeRealpath;
fs.realpathSync.native = nativeForms.nativeRealpathSync;

const closeWithCallback = fs.close;

/** @param {Error | null} error */
function rethrow(error) {
  if (error) throw error;
}

Object.assign(fs, {
  /** @param {number} fd */
  close: (fd, callback = rethrow) => closeWithCallback(fd, callback),
  /** @param {unknown} path @param {(exists: boolean) => void} callback */
  exists(path, callback) {
    require('../internal/validate.js').validateFunction(callback, 'cb');
    try {
      fs.access(path, (/** @type {Error | null} */ error) => callback(!error));
    } catch {
      callback(false);
    }
  },
  /** @param {unknown} path */
  existsSync(path) {
    try {
      require('../fs.native').access(require('./arguments.js').toPath(path), 0);
      return true;
    } catch {
      return false;
    }
  },
  /** @param {unknown[]} args */
  mkdtempDisposableSync: (...args) => runSync(apply(require('./names.js').mkdtempDisposable, 'sync', args)),
  // These two are ordinary functions, since old code calls them with `new`.
  /** @param {unknown} path @param {StreamOptions} [options] */
  createReadStream: function (path, options) {
    return new fs.ReadStream(path, options);
  },
  /** @param {unknown} path @param {StreamOptions} [options] */
  createWriteStream: function (path, options) {
    return new fs.WriteStream(path, options);
  },
  watch: (/** @type {any[]} */ ...args) => require('./watch.js').watch(args[0], args[1], args[2]),
  watchFile: (/** @type {any[]} */ ...args) => require('./watch-file.js').watchFile(args[0], args[1], args[2]),
  unwatchFile: (/** @type {any[]} */ ...args) => require('./watch-file.js').unwatchFile(args[0], args[1]),
  glob: (/** @type {any[]} */ ...args) => require('./glob.js').glob(args[0], args[1], args[2]),
  globSync: (/** @type {any[]} */ ...args) => require('./glob.js').globSync(args[0], args[1]),
  openAsBlob: (/** @type {unknown} */ path, /** @type {{ type?: string }} */ options = {}) =>
    require('./blob.js').openAsBlob(path, options),
});

Object.defineProperty(fs.exists, PROMISIFIED, {
  value: (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve)),
});

const LAZY = {
  Dir: () => require('./dir.js').Dir,
  Dirent: () => require('./stats.js').Dirent,
  Stats: () => require('./stats.js').Stats,
  ReadStream: () => require('./read-stream.js').ReadStream,
  WriteStream: () => require('./write-stream.js').WriteStream,
  constants: () => require('./constants.js'),
  promises: () => require('./promises.js'),
};
for (const [name, get] of Object.entries(LAZY)) {
  /** @param {unknown} value */
  const set = (value) => Object.defineProperty(fs, name, { value, writable: true });
  Object.defineProperty(fs, name, { get, set, enumerable: true, configurable: true });
}

module.exports = fs;
