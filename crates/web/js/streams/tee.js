'use strict';
// https://streams.spec.whatwg.org/#readable-stream-tee

const host = require('../host.js');
const { promiseThen, withResolvers } = require('../intrinsics.js');
const { queueMicrotask } = require('../runtime.native');
const { ReaderState, ReadableStreamState } = require('./readable-state.js');
const { ignore } = require('./promises.js');
const { counting } = require('./queuing.js');

/** @import { AnyReadable } from './readable.js' */
/** @typedef {InstanceType<typeof import('./byte-state.js').ByteStreamState>} ByteStreamState */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

class Tee {
  #original;
  #reader;
  #copyChunk;
  /** @type {Map<AnyReadable, unknown>} */
  #cancelReasons = new Map();
  /** @type {PromiseWithResolvers<void>} */
  #cancelled = withResolvers();
  #isReading = false;
  /** @type {Set<AnyReadable>} The branches that wanted more while a read was under way. */
  #readAgain = new Set();

  /**
   * @param {AnyReadable} original
   * @param {(chunk: unknown) => unknown} copyChunk
   */
  constructor(original, copyChunk) {
    this.#original = original;
    this.#reader = new ReaderState(original, 'ReadableStream.tee');
    this.#copyChunk = copyChunk;
    /** @type {AnyReadable[]} */
    this.branches = [0, 1].map(() =>
      original.isBytes ? new (require('./byte-state.js').ByteStreamState)() : new ReadableStreamState(counting(1)),
    );
    for (const branch of this.branches) {
      branch.open({ pull: () => this.#pull(branch), cancel: (reason) => this.#cancel(branch, reason) });
    }
    promiseThen(this.#reader.closed.promise, null, (error) => {
      for (const branch of this.branches) branch.fail(error);
      this.#settleCancels();
    });
  }

  /** @param {AnyReadable} branch */
  #pull(branch) {
    if (this.#isReading) return void this.#readAgain.add(branch);
    this.#isReading = true;
    const view = this.#original.isBytes && /** @type {ByteStreamState} */ (branch).byobRequest?.view;
    this.#reader.isByob = !!view;
    if (view) return this.#readInto(/** @type {ByteStreamState} */ (branch), view);
    const [first, second] = this.branches;
    this.#original.read({
      onChunk: (chunk) =>
        this.#share(() => {
          const copy = this.#copyChunk(chunk);
          first.enqueue(chunk);
          second.enqueue(copy);
        }),
      onEnd: () => (host.nextTick && !this.#original.isBytes ? host.nextTick(() => this.#end()) : this.#end()),
      onError: ignore,
    });
  }

  /**
   * Lets the source fill the buffer that one branch's reader has brought.
   * @param {ByteStreamState} branch
   * @param {Bytes} view
   */
  #readInto(branch, view) {
    const other = this.branches[this.branches[0] === branch ? 1 : 0];
    const isWanted = () => !this.#cancelReasons.has(branch) && branch.state !== 'errored';
    /** @type {ByteStreamState} */ (this.#original).readInto(view, 1, {
      onChunk: (chunk) =>
        this.#share(() => {
          const filled = /** @type {Bytes} */ (chunk);
          const copy = filled.slice();
          if (isWanted()) branch.respond(filled.length, filled);
          other.enqueue(copy);
        }),
      onEnd: (unfilled) => {
        for (const each of this.branches) each.end();
        if (unfilled && isWanted()) branch.respond(0, /** @type {Bytes} */ (unfilled));
        this.#end();
      },
      onError: ignore,
    });
  }

  /** @param {() => void} deliver Runs a microtask later, so that a known error reaches the branches first. */
  #share(deliver) {
    queueMicrotask(() => {
      this.#readAgain.clear();
      deliver();
      this.#isReading = false;
      const eager = this.branches.find((branch) => this.#readAgain.has(branch));
      if (eager) this.#pull(eager);
    });
  }

  #end() {
    for (const branch of this.branches) branch.finish();
    this.#settleCancels();
  }

  #settleCancels() {
    if (this.#cancelReasons.size < 2) this.#cancelled.resolve();
  }

  /**
   * @param {AnyReadable} branch
   * @param {unknown} reason
   */
  #cancel(branch, reason) {
    const reasons = this.#cancelReasons.set(branch, reason);
    if (reasons.size === 2)
      this.#cancelled.resolve(this.#original.cancel(this.branches.map((each) => reasons.get(each))));
    return this.#cancelled.promise;
  }
}

/**
 * @param {AnyReadable} original
 * @param {boolean} [copiesBytes] The second branch gets its own copy of each Uint8Array.
 */
function tee(original, copiesBytes = original.isBytes) {
  /** @param {unknown} chunk */
  const copy = (chunk) => (copiesBytes && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
  return new Tee(original, copy).branches;
}

module.exports = { tee };
