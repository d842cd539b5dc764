'use strict';
// The one instance of inotify that a loop has. A poll reads all of its events, and each is a callback of its own.

const { KeepAliveHandle } = require('../net/handles.js');
const { callAgain } = require('../net.native');
const { basename } = require('../path.js');
const native = require('./watch.native');

/** @typedef {(type: 'rename' | 'change', name: string) => void} Listener */

class Inotify extends KeepAliveHandle {
  /** @type {Set<Watch>} */
  watches = new Set();
  /** What this poll has read and not yet delivered. @type {[Watch, native.FileEvent][]} */
  #due = [];

  onReady() {
    if (this.#due.length === 0) {
      for (const event of native.readEvents(this.id)) {
        for (const watch of this.watches) if (watch.number === event[0]) this.#due.push([watch, event]);
      }
    }
    const [watch, [, isRename, name] = []] = this.#due.shift() ?? [];
    if (this.#due.length > 0) callAgain(this.id);
    if (watch && this.watches.has(watch)) watch.listener(isRename ? 'rename' : 'change', name ?? basename(watch.path));
  }

  update() {
    this.isActive = this.watches.values().some(({ isReferenced }) => isReferenced);
  }
}

/** @type {Inotify | undefined} */
let inotify;

class Watch {
  /** @param {string} path @param {boolean} isReferenced @param {Listener} listener */
  constructor(path, isReferenced, listener) {
    this.inotify = inotify ??= new Inotify();
    const number = native.watch(inotify.id, path);
    if (typeof number !== 'number') {
      const { code, description, errno } = number;
      const details = { errno, syscall: 'watch', code, path, filename: path };
      throw Object.assign(new Error(`${code}: ${description}, watch '${path}'`), details);
    }
    this.number = number;
    this.path = path;
    this.listener = listener;
    this.isReferenced = isReferenced;
    inotify.watches.add(this);
    inotify.update();
  }

  /** @param {boolean} isReferenced */
  setReferenced(isReferenced) {
    this.isReferenced = isReferenced;
    this.inotify.update();
  }

  close() {
    const { watches } = this.inotify;
    watches.delete(this);
    if (!watches.values().some(({ number }) => number === this.number)) native.unwatch(this.number);
    this.inotify.update();
  }
}

module.exports = { Watch };
