'use strict';
// What `stat` and `readdir` give.

/** @import { Attributes } from '../fs.native' */

const KIND_MASK = 0o170000;
const KINDS = {
  isFile: 0o100000,
  isDirectory: 0o040000,
  isSymbolicLink: 0o120000,
  isFIFO: 0o010000,
  isSocket: 0o140000,
  isCharacterDevice: 0o020000,
  isBlockDevice: 0o060000,
};
const BLOCK_SIZE = 4096;
const DEVICE = 2049;

const kindOf = Symbol('kindOf');
const type = Symbol('type');

class StatsBase {
  /** @returns {number} the `S_IFMT` bits */
  [kindOf]() {
    return Number(/** @type {{ mode?: number | bigint }} */ (this).mode) & KIND_MASK;
  }
  isFile() {
    return this[kindOf]() === KINDS.isFile;
  }
  isDirectory() {
    return this[kindOf]() === KINDS.isDirectory;
  }
  isSymbolicLink() {
    return this[kindOf]() === KINDS.isSymbolicLink;
  }
  isFIFO() {
    return this[kindOf]() === KINDS.isFIFO;
  }
  isSocket() {
    return this[kindOf]() === KINDS.isSocket;
  }
  isCharacterDevice() {
    return this[kindOf]() === KINDS.isCharacterDevice;
  }
  isBlockDevice() {
    return this[kindOf]() === KINDS.isBlockDevice;
  }
}

class Stats extends StatsBase {
  /** @param {Attributes} attributes */
  constructor(attributes = []) {
    super();
    const [mode, links, owner, group, inode, size, accessed, modified, changed, born] = attributes;
    this.dev = DEVICE;
    this.mode = mode;
    this.nlink = links;
    this.uid = owner;
    this.gid = group;
    this.rdev = 0;
    this.blksize = BLOCK_SIZE;
    this.ino = inode;
    this.size = size;
    this.blocks = Math.ceil(size / BLOCK_SIZE) * (BLOCK_SIZE / 512);
    this.atimeMs = accessed;
    this.mtimeMs = modified;
    this.ctimeMs = changed;
    this.birthtimeMs = born;
  }
}

const TIMES = /** @type {const} */ (['atime', 'mtime', 'ctime', 'birthtime']);

class BigIntStats extends StatsBase {
  /** @param {Attributes} attributes */
  constructor(attributes) {
    super();
    const stats = new Stats(attributes);
    /** @param {number} ms */
    const nanoseconds = (ms) => BigInt(Math.floor(ms)) * 1_000_000n + BigInt(Math.round((ms - Math.floor(ms)) * 1e6));
    for (const [name, value] of Object.entries(stats)) Object.assign(this, { [name]: BigInt(Math.floor(value)) });
    for (const time of TIMES) Object.assign(this, { [`${time}Ns`]: nanoseconds(stats[`${time}Ms`]) });
  }
}

// A date is made when it is first asked for, and is the object's own property from then on.
for (const time of TIMES) {
  const accessor = {
    enumerable: true,
    configurable: true,
    /** @this {Record<string, unknown>} */
    get() {
      return (this[time] = new Date(Math.round(Number(this[`${time}Ms`]))));
    },
    /** @param {unknown} value */
    set(value) {
      Object.defineProperty(this, time, { value, writable: true, enumerable: true, configurable: true });
    },
  };
  for (const { prototype } of [Stats, BigIntStats]) Object.defineProperty(prototype, time, accessor);
}

/** In the order of the `UV_DIRENT_` constants, which start at 1. */
const DIRENT_KINDS = Object.values(KINDS);

class Dirent extends StatsBase {
  /** @param {string | Uint8Array} name @param {number} direntType @param {string} parentPath */
  constructor(name, direntType, parentPath) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    this[type] = direntType;
  }
  [kindOf]() {
    return DIRENT_KINDS[this[type] - 1];
  }
}

/**
 * @param {string} directory
 * @param {import('../fs.native').Listing} listing
 * @param {import('./types.js').Options} options
 */
function toDirents(directory, [names, kinds], options) {
  const { fromName } = require('./arguments.js');
  return names.map((name, index) => {
    const slash = name.lastIndexOf('/');
    const parent = slash < 0 ? directory : require('../path.js').join(directory, name.slice(0, slash));
    return new Dirent(fromName(name.slice(slash + 1), options), DIRENT_KINDS.indexOf(kinds[index]) + 1, parent);
  });
}

/** Every path is on one half-empty ext4 volume of 256 GiB. */
class StatFs {
  /** @param {(value: number) => number | bigint} convert */
  constructor(convert) {
    this.type = convert(0xef53);
    this.bsize = convert(BLOCK_SIZE);
    this.frsize = convert(BLOCK_SIZE);
    this.blocks = convert(2 ** 26);
    this.bfree = convert(2 ** 25);
    this.bavail = convert(2 ** 25);
    this.files = convert(2 ** 24);
    this.ffree = convert(2 ** 23);
  }
}

module.exports = { BigIntStats, Dirent, StatFs, Stats, toDirents };
