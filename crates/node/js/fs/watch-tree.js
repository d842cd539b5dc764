'use strict';
// A recursive watch. Linux has none, so each directory is watched, and each event is checked against the disk.

const { basename, join, relative, resolve } = require('../path.js');
const { Watch } = require('./inotify.js');

const { lstatSync, readdirSync, statSync } = /** @type {any} */ (require('./index.js'));

const IF_THERE = { throwIfNoEntry: false };

class TreeWatch {
  /** Each known path, with its watch if it is a directory or a link. @type {Map<string, Watch | undefined>} */
  #known = new Map();
  #root;
  #isReferenced;
  #listener;
  #isIgnored;
  #isClosed = false;

  /**
   * @param {string} path @param {boolean} isReferenced @param {import('./inotify.js').Listener} listener
   * @param {(name: string) => boolean} isIgnored
   */
  constructor(path, isReferenced, listener, isIgnored) {
    this.#root = resolve(path);
    this.#isReferenced = isReferenced;
    this.#listener = listener;
    this.#isIgnored = isIgnored;
    const root = this.#root;
    const isDirectory = statSync(root, IF_THERE)?.isDirectory();
    const onEvent = (/** @type {unknown} */ _, /** @type {string} */ name) => {
      if (!statSync(root, IF_THERE)) this.#forget(root);
      else if (isDirectory) this.#check(join(root, name));
      else listener('change', basename(root));
    };
    this.#known.set(root, new Watch(root, isReferenced, onEvent));
    if (isDirectory) this.#scan(root, false);
  }

  /** @param {'rename' | 'change'} type @param {string} path */
  #report(type, path) {
    if (!this.#isClosed) this.#listener(type, relative(this.#root, path));
  }

  /** @param {string} folder @param {boolean} isNew */
  #scan(folder, isNew) {
    for (const entry of statSync(folder, IF_THERE) ? readdirSync(folder, { withFileTypes: true }) : []) {
      if (!this.#known.has(join(folder, entry.name))) this.#add(join(folder, entry.name), entry, isNew);
    }
  }

  /** @param {string} path @param {import('./stats.js').Dirent} kind @param {boolean} isNew */
  #add(path, kind, isNew) {
    if (this.#isClosed || this.#isIgnored(relative(this.#root, path))) return;
    this.#known.set(path, undefined);
    if (isNew) this.#report('rename', path);
    if (this.#isClosed || !(kind.isDirectory() || kind.isSymbolicLink()) || !statSync(path, IF_THERE)) return;
    /** @type {import('./inotify.js').Listener} */
    const onEvent = (_, name) => (kind.isDirectory() ? this.#check(join(path, name)) : this.#report('rename', path));
    this.#known.set(path, new Watch(path, this.#isReferenced, onEvent));
    if (kind.isDirectory()) this.#scan(path, isNew);
  }

  /** @param {string} path */
  #check(path) {
    const stats = lstatSync(path, IF_THERE);
    if (!this.#known.has(path)) return stats && this.#add(path, stats, true);
    if (!stats) return this.#forget(path);
    return stats.isDirectory()
      ? this.#scan(path, true)
      : this.#report(stats.isSymbolicLink() ? 'rename' : 'change', path);
  }

  /** @param {string} gone */
  #forget(gone) {
    this.#report('rename', gone);
    for (const [path, watch] of this.#known) {
      if (path !== gone && !path.startsWith(`${gone}/`)) continue;
      watch?.close();
      this.#known.delete(path);
    }
  }

  /** @param {boolean} isReferenced */
  setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    for (const watch of this.#known.values()) watch?.setReferenced(isReferenced);
  }

  close() {
    this.#isClosed = true;
    for (const watch of this.#known.values()) watch?.close();
    this.#known.clear();
  }
}

module.exports = { TreeWatch };
