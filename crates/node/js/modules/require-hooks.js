'use strict';
// Takes `require` through the hooks of `module.registerHooks`, which know URLs where it knows file names.

const { isBuiltin } = require('./builtins.js');
const { Module } = require('./commonjs.js');
const { loadWithHooks, resolveWithHooks } = require('./hooks.js');
const { conditionsOf, readSource } = require('./resolve.js');
const { fileUrlOf, pathOfFileUrl } = require('./resolve.native');

/** @import { Found, ResolveOptions } from './commonjs.js' */

/** @param {string} filename */
function urlOf(filename) {
  if (isBuiltin(filename)) return filename.replace(/^(?:node:)?/, 'node:');
  return filename.startsWith('/') ? fileUrlOf(filename) : filename;
}

/** @param {string} url */
const filenameOf = (url) =>
  pathOfFileUrl(url) ?? (url.startsWith('node:') && isBuiltin(url.slice(5)) ? url.slice(5) : url);

/**
 * @param {string} request
 * @param {InstanceType<typeof Module> | null | undefined} parent
 * @param {boolean | undefined} isMain
 * @param {ResolveOptions} [options]
 * @returns {[filename: string, found: Found]}
 */
function resolve(request, parent, isMain, options) {
  const parentURL = parent?.filename ? urlOf(parent.filename) : undefined;
  const context = { parentURL, importAttributes: undefined, conditions: conditionsOf('require') };
  const { url, format } = resolveWithHooks(request, context, (given, { conditions }) => ({
    url: given.startsWith('node:')
      ? given
      : urlOf(Module._resolveFilename(given, parent, isMain, { ...options, conditions })),
  }));
  return [filenameOf(url), { url, format }];
}

/** @param {string} filename @param {Found} found */
function load(filename, { url = urlOf(filename), format }) {
  const context = { format, importAttributes: undefined, conditions: conditionsOf('require') };
  return loadWithHooks(url, context, (given, { format: wanted }) => ({
    format: wanted,
    source: wanted === 'builtin' ? null : readSource(filenameOf(given)),
  }));
}

module.exports = { load, resolve };
