'use strict';
// The compile cache of `node:module`. It only saves time, and each text is compiled once anyway, so no file is written.

const processObject = require('../internal/process-object.js');

const compileCacheStatus = Object.freeze({ __proto__: null, FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });

/** @type {string | undefined} */
let cacheDirectory;

/** @param {string | { directory?: string }} [options] */
function enableCompileCache(options) {
  const { env, version, arch } = processObject.get();
  const { join, resolve } = require('../path.js');
  let directory = typeof options === 'object' && options !== null ? options.directory : options;
  if (directory === undefined) {
    directory = env.NODE_COMPILE_CACHE || join(require('../os.js').tmpdir(), 'node-compile-cache');
  }
  if (typeof directory !== 'string') {
    throw require('../internal/errors.js').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'cacheDir should be a string');
  }
  if (env.NODE_DISABLE_COMPILE_CACHE !== undefined) {
    return { status: compileCacheStatus.DISABLED, message: 'Disabled by NODE_DISABLE_COMPILE_CACHE' };
  }
  if (cacheDirectory !== undefined) return { status: compileCacheStatus.ALREADY_ENABLED, directory: cacheDirectory };
  cacheDirectory = resolve(directory, `${version}-${arch}`);
  return { status: compileCacheStatus.ENABLED, directory: resolve(directory) };
}

module.exports = {
  constants: Object.freeze({ __proto__: null, compileCacheStatus }),
  enableCompileCache,
  flushCompileCache() {},
  getCompileCacheDir: () => cacheDirectory,
};
