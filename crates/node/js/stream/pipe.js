'use strict';

// `pipe` writes a source's chunks to a destination, and pauses the source for as long as any destination is full.

const { nextTick } = require('../ticks.native');
const { Lifecycle } = require('./lifecycle.js');
const { Subscriptions } = require('./subscriptions.js');

/** @import { Chunk, Destination, Failure, Readable } from './types.js' */

/** The destinations that a source is waiting for. @extends {Set<Destination>} */
class Congestion extends Set {
  /** Several destinations have held the source in turn, so the loss of any one may free it. */
  isShared = false;
}

class Pipe {
  #source;
  #destination;
  #congestion;
  #subscriptions = new Subscriptions();
  #hearsDrain = false;
  #isDetached = false;

  /** @param {Readable} source @param {Destination} destination */
  constructor(source, destination) {
    this.#source = source;
    this.#destination = destination;
    const side = source._readableState;
    this.#congestion = side.congestion ??= new Congestion();
    this.#congestion.isShared ||= side.pipes.length > 0;
    side.pipes.push(destination);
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
          this.#congestion.clear();
          this.#congestion.isShared = false;
        }
        this.#congestion.add(this.#destination);
      }
      this.#source.pause();
    }
    if (this.#hearsDrain) return;
    this.#hearsDrain = true;
    this.#subscriptions.add(this.#destination, 'drain', () => this.#releaseSource());
  }

  #releaseSource() {
    this.#congestion.delete(this.#destination);
    if (this.#congestion.size === 0 && this.#source._readableState.dataListening) this.#source.resume();
  }

  #detach() {
    this.#subscriptions.cancel();
    this.#isDetached = true;
    // No 'drain' will be heard from this destination any more.
    if (this.#hearsDrain && (this.#congestion.isShared || this.#congestion.size > 0)) this.#releaseSource();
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

module.exports = { Congestion, pipe, unpipe };
