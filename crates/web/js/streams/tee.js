'use strict';
// https://streams.spec.whatwg.org/#readable-stream-tee

const host = require('../host.js');
const { promiseThen, withResolvers } = require('../intrinsics.js');
const { queueMicrotask } = require('../runtime.native');
const { Lease, Outlet } = require('./readable-state.js');
const { ignore } = require('./promises.js');
const { counting } = require('./queuing.js');

/** @import { AnyOutlet } from './readable.js' */
/** @typedef {InstanceType<typeof import('./byte-state.js').ByteOutlet>} ByteOutlet */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

class Tee {
  #trunk;
  #lease;
  #copyChunk;
  /** @type {Map<AnyOutlet, unknown>} */
  #cancelReasons = new Map();
  /** @type {PromiseWithResolvers<void>} */
  #cancelled = withResolvers();
  #isReading = false;
  /** @type {Set<AnyOutlet>} The branches that wanted more while a read was under way. */
  #askedAgain = new Set();

  /**
   * @param {AnyOutlet} trunk
   * @param {(chunk: unknown) => unknown} copyChunk
   */
  constructor(trunk, copyChunk) {
    this.#trunk = trunk;
    this.#lease = new Lease(trunk, 'ReadableStream.tee');
    this.#copyChunk = copyChunk;
    /** @type {AnyOutlet[]} */
    this.branches = [0, 1].map(() =>
      trunk.isBytes ? new (require('./byte-state.js').ByteOutlet)() : new Outlet(counting(1)),
    );
    for (const branch of this.branches) {
      branch.open({ pull: () => this.#pull(branch), cancel: (reason) => this.#cancel(branch, reason) });
    }
    promiseThen(this.#lease.closed.promise, null, (error) => {
      for (const branch of this.branches) branch.fail(error);
      this.#settleCancels();
    });
  }

  /** @param {AnyOutlet} branch */
  #pull(branch) {
    if (this.#isReading) return void this.#askedAgain.add(branch);
    this.#isReading = true;
    const view = this.#trunk.isBytes && /** @type {ByteOutlet} */ (branch).offer?.view;
    this.#lease.bringsBuffers = !!view;
    if (view) return this.#readInto(/** @type {ByteOutlet} */ (branch), view);
    const [first, second] = this.branches;
    this.#trunk.read({
      onChunk: (chunk) =>
        this.#share(() => {
          const copy = this.#copyChunk(chunk);
          first.enqueue(chunk);
          second.enqueue(copy);
        }),
      onEnd: () => (host.nextTick && !this.#trunk.isBytes ? host.nextTick(() => this.#end()) : this.#end()),
      onError: ignore,
    });
  }

  /**
   * Lets the source fill the buffer that one branch's reader has brought.
   * @param {ByteOutlet} branch
   * @param {Bytes} view
   */
  #readInto(branch, view) {
    const other = this.branches[this.branches[0] === branch ? 1 : 0];
    const isWanted = () => !this.#cancelReasons.has(branch) && branch.state !== 'errored';
    /** @type {ByteOutlet} */ (this.#trunk).readInto(view, 1, {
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

  /** @param {() => void} deliver A tick late, so that an error that is already known reaches the branches first. */
  #share(deliver) {
    queueMicrotask(() => {
      this.#askedAgain.clear();
      deliver();
      this.#isReading = false;
      const eager = this.branches.find((branch) => this.#askedAgain.has(branch));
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
   * @param {AnyOutlet} branch
   * @param {unknown} reason
   */
  #cancel(branch, reason) {
    const reasons = this.#cancelReasons.set(branch, reason);
    if (reasons.size === 2) this.#cancelled.resolve(this.#trunk.cancel(this.branches.map((each) => reasons.get(each))));
    return this.#cancelled.promise;
  }
}

/**
 * @param {AnyOutlet} trunk
 * @param {boolean} [copiesBytes] The second branch gets its own copy of each Uint8Array.
 */
function tee(trunk, copiesBytes = trunk.isBytes) {
  /** @param {unknown} chunk */
  const copy = (chunk) => (copiesBytes && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
  return new Tee(trunk, copy).branches;
}

module.exports = { tee };
