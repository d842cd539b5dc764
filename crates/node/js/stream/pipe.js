'use strict';

// `pipe` writes a source's chunks to a destination, and pauses the source for as long as any destination is full.

const { nextTick } = require('../ticks.native');
const { Lifecycle } = require('./lifecycle.js');
const { Subscriptions } = require('./subscriptions.js');

/** @import { Chunk, Destination, Failure, Readable } from './types.js' */

/** The destinations that a source is waiting for. @extends {Set<Destination>} */
class DrainWaiters extends Set {
  /** The source has had several destinations, so unpiping any of them may resume it. */
  isShared = false;
}

class Pipe {
  #source;
  #destination;
  #drainWaiters;
  #subscriptions = new Subscriptions();
  #listensForDrain = false;
  #isDetached = false;

  /** @param {Readable} source @param {Destination} destination */
  constructor(source, destination) {
    this.#source = source;
    this.#destination = destination;
    const state = source._readableState;
    this.#drainWaiters = state.drainWaiters ??= new DrainWaiters();
    this.#drainWaiters.isShared ||= state.pipes.length > 0;
    state.pipes.push(destination);
  }

  /** @param {boolean} endsDestination */
  attach(endsDestination) {
    const [source, destination, subscriptions] = [this.#source, this.#destination, this.#subscriptions];
    const leave = () => source.unpipe(destination);
    const onEnd = endsDestination ? () => destination.end() : leave;
    if (source._readableState.endEmitted) nextTick(onEnd);
    else subscriptions.add(source, 'end', onEnd, 'once');

    subscriptions.add(destination, 'unpipe', (from, notice) => {
      // Of two pipes between the same pair, one `unpipe` undoes one.
      if (from !== source || notice?.hasUnpiped !== false) return;
      notice.hasUnpiped = true;
      this.#detach();
    });
    subscriptions.add(source, 'data', (chunk) => this.#forward(chunk));

    /** @param {Failure} error */
    const onError = (error) => {
      leave();
      destination.removeListener('error', onError);
      // This listener must not be the reason that an error goes unnoticed.
      if (destination.listenerCount('error') > 0) return;
      const lifecycle = Lifecycle.of(destination);
      if (lifecycle && !lifecycle.errorEmitted) lifecycle.fail(error);
      else destination.emit('error', error);
    };
    subscriptions.add(destination, 'error', onError, 'prependListener');
    const onDone = () => {
      destination.removeListener('close', onDone);
      destination.removeListener('finish', onDone);
      leave();
    };
    subscriptions.add(destination, 'close', onDone, 'once');
    subscriptions.add(destination, 'finish', onDone, 'once');

    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#holdSource();
    else if (!source._readableState.flowing) source.resume();
  }

  /** @param {Chunk} chunk */
  #forward(chunk) {
    try {
      if (this.#destination.write(chunk) === false) this.#holdSource();
    } catch (error) {
      this.#destination.destroy?.(error);
    }
  }

  #holdSource() {
    if (!this.#isDetached) {
      const { pipes } = this.#source._readableState;
      if (pipes.includes(this.#destination)) {
        if (pipes.length === 1) {
          this.#drainWaiters.clear();
          this.#drainWaiters.isShared = false;
        }
        this.#drainWaiters.add(this.#destination);
      }
      this.#source.pause();
    }
    if (this.#listensForDrain) return;
    this.#listensForDrain = true;
    this.#subscriptions.add(this.#destination, 'drain', () => this.#releaseSource());
  }

  #releaseSource() {
    this.#drainWaiters.delete(this.#destination);
    if (this.#drainWaiters.size === 0 && this.#source._readableState.dataListening) this.#source.resume();
  }

  #detach() {
    this.#subscriptions.cancel();
    this.#isDetached = true;
    // This destination's 'drain' is no longer listened for, so the source must not wait for it.
    if (this.#listensForDrain && (this.#drainWaiters.isShared || this.#drainWaiters.size > 0)) this.#releaseSource();
  }
}

/** @param {Readable} source @param {Destination} destination @param {boolean} end */
function pipe(source, destination, end) {
  new Pipe(source, destination).attach(end && !destination._isStdio);
}

/** @param {Readable} source @param {Destination} [destination] All of them, if none is named. */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const index = destination ? pipes.indexOf(destination) : 0;
  if (index < 0 || pipes.length === 0) return;
  const removed = pipes.splice(index, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { DrainWaiters, pipe, unpipe };
