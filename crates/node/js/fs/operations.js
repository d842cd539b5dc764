'use strict';
// The table from which `node:fs` and `node:fs/promises` are both made. A group's file loads when it is first used.

/** @import { Operation } from './types.js' */

/**
 * @typedef {object} Group
 * @property {() => Record<string, Operation>} load
 * @property {Record<string, number>} onPaths Each operation, with the number of arguments that it requires.
 * @property {Record<string, number>} [onDescriptors] These are methods of FileHandle instead of promise functions.
 */

/** @type {Group[]} */
const GROUPS = [
  {
    load: () => require('./contents.js'),
    onPaths: { readFile: 1, writeFile: 2, appendFile: 2, copyFile: 2, truncate: 1, open: 1 },
  },
  {
    load: () => require('./names.js'),
    onPaths: { mkdir: 1, mkdtemp: 1, rmdir: 1, rm: 1, unlink: 1, rename: 2, link: 2, symlink: 2, readdir: 1 },
  },
  {
    load: () => require('./attributes.js'),
    onPaths: { access: 1, stat: 1, lstat: 1, statfs: 1, chmod: 2, chown: 3, lchown: 3, utimes: 3, lutimes: 3 },
    onDescriptors: { fstat: 1, fchmod: 2, fchown: 3, futimes: 3 },
  },
  {
    load: () => require('./descriptors.js'),
    onPaths: {},
    onDescriptors: { close: 1, ftruncate: 1, fsync: 1, fdatasync: 1 },
  },
  { load: () => require('./links.js'), onPaths: { readlink: 1, realpath: 1 } },
  { load: () => require('./copy.js'), onPaths: { cp: 2 } },
  { load: () => ({ opendir: require('./dir.js').opendir }), onPaths: { opendir: 1 } },
];

module.exports = { GROUPS };
