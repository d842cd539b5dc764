'use strict';
// `opendir`. The names are listed at the first read, and handed out in batches that each take a work request.

const { promiseReject } = require('#web/intrinsics.js');
const native = require('../fs.native');
const { codedError, missingArgs } = require('../internal/errors.js');
const { validateFunction, validateInteger } = require('../internal/validate.js');
const { toOptions, toPath } = require('./arguments.js');
const { runSync, runWithCallback, runWithPromise, tick } = require('./steps.js');
const { toDirents } = require('./stats.js');

/** @import { Done, Options, Steps } from './types.js' */
/** @import { Dirent } from './stats.js' */

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

class Dir {
  #path;
  #options;
  /** In reverse order, so that `pop` gives the next entry. @type {Dirent[] | undefined} */
  #unread;
  #leftInBatch = 0;
  #closed = false;
  /** Operations that wait for the pending work request, if there is one. @type {Done[] | undefined} */
  #waiting;

  /** @param {string} path @param {Options & { bufferSize: number }} options */
  constructor(path, options) {
    if (path === undefined) throw missingArgs('handle');
    this.#path = path;
    this.#options = options;
  }

  get path() {
    if (!(#path in this))
      throw require('../internal/errors.js').codedError(
        TypeError,
        'ERR_INVALID_THIS',
        'Value of "this" must be of type Dir',
      );
    return this.#path;
  }

  /** @returns {Steps} */
  *#awaitTurn() {
    while (this.#waiting) {
      yield (done) => {
        if (done) return this.#waiting?.push(done);
        const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
        throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
      };
    }
    if (this.#closed) throw closedError();
  }

  /** @returns {Steps} */
  *#fetchBatch() {
    const waiting = (this.#waiting = /** @type {Done[]} */ ([]));
    try {
      if (this.#unread) yield (done) => native.queueEmptyWork('readdir', done);
      else {
        const listing = yield (done) => native.readdir(this.#path, Boolean(this.#options.recursive), done);
        this.#unread = toDirents(this.#path, listing, this.#options);
        const isReversed = !this.#options.recursive && this.#unread.length > 1 && native.isListedInReverse();
        if (!isReversed) this.#unread.reverse();
      }
      this.#leftInBatch = Math.min(this.#options.bufferSize, this.#unread.length);
    } finally {
      this.#waiting = undefined;
      for (const resume of waiting) tick(resume);
    }
  }

  /** @returns {Steps<Dirent | null>} */
  *#next() {
    yield* this.#awaitTurn();
    if (this.#leftInBatch === 0) yield* this.#fetchBatch();
    this.#leftInBatch = Math.max(this.#leftInBatch - 1, 0);
    return this.#unread?.pop() ?? null;
  }

  /** @returns {Steps} */
  *#close() {
    yield* this.#awaitTurn();
    this.#closed = true;
    yield (done) => native.queueEmptyWork('closedir', done);
  }

  /** @param {Done} [callback] */
  read(callback) {
    if (callback === undefined) return runWithPromise(this.#next());
    validateFunction(callback, 'callback');
    return runWithCallback(this.#next(), callback);
  }

  readSync() {
    return runSync(this.#next());
  }

  /** @param {Done} [callback] */
  close(callback) {
    if (callback === undefined) return this.#closed ? promiseReject(closedError()) : runWithPromise(this.#close());
    validateFunction(callback, 'callback');
    return this.#closed ? tick(() => callback(closedError())) : runWithCallback(this.#close(), callback);
  }

  closeSync() {
    runSync(this.#close());
  }

  async *entries() {
    try {
      for (let entry; (entry = await runWithPromise(this.#next()));) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

/** @param {unknown} file @param {unknown} given @returns {Steps<Dir>} */
function* opendir(file, given) {
  const path = toPath(file);
  const options = { bufferSize: 32, ...toOptions(given) };
  validateInteger(options.bufferSize, 'options.bufferSize', 1, 2 ** 32 - 1);
  yield (done) => native.opendir(path, done);
  return new Dir(path, options);
}

module.exports = { Dir, opendir };
