'use strict';

// A readable stream asks `_read` for chunks until its buffer reaches the high-water mark. A consumer either pulls them
// with `read` after a 'readable' event, or lets the stream flow, which pulls on its behalf. Each chunk that leaves is a
// 'data' event. Four kinds of tick drive it, and at most one of each is queued at a time:
//
//     emit readable   emit 'readable', then flow
//     read more       call `_read` until the buffer is full
//     resume          emit 'resume', then flow
//     end             emit 'end'

const { Buffer } = require('../buffer.js');
const { asBuffer } = require('../buffer/bytes.js');
const { nextTick } = require('../ticks.native');
const { profile } = require('../internal/profile.js');
const { Queue } = require('../internal/queue.js');
const errors = require('./errors.js');
const { LIFECYCLE, StreamState } = require('./state.js');

/** @import { Lifecycle } from './lifecycle.js' */
/** @import { AnyStream, Chunk, Destination, Options, Readable } from './types.js' */

const MAX_READ_SIZE = 2 ** 30;

/** @param {string} encoding */
const decoderFor = (encoding) => new (require('../string_decoder.js').StringDecoder)(encoding);

class ReadableState extends StreamState {
  /** @type {boolean | undefined} False when this side of a duplex is switched off. */
  readable;
  /** @type {boolean | null} Null until there is a consumer. */
  flowing = null;
  /** @type {boolean | undefined} Which of `pause` and `resume` came last. A 'readable' listener overrules it. */
  paused;
  /** `_read` has been called, and has not yet answered with `push`. */
  reading = false;
  /** The consumer has emptied the buffer, so the next chunk must emit 'readable'. */
  needReadable = false;
  /** A 'readable' event is queued, or no `read` has followed the last one. */
  emittedReadable = false;
  readableListening = false;
  dataListening = false;
  dataEmitted = false;
  readingMore = false;
  resumeScheduled = false;
  /** The source has pushed null. */
  ended = false;
  endEmitted = false;
  /** @type {Destination[]} */
  pipes = [];
  /** @type {import('./pipe.js').DrainWaiters | undefined} */
  drainWaiters;

  #stream;
  /** @type {Queue<Chunk>} */
  #chunks = new Queue();
  #isEndQueued = false;
  /** The source ended with no listener, so the next 'readable' listener must get the event. */
  #endedUnobserved = false;

  /**
   * @param {Readable} stream
   * @param {Lifecycle} lifecycle
   * @param {Options | undefined} options
   * @param {'readable'} [prefix]
   */
  constructor(stream, lifecycle, options, prefix) {
    super(lifecycle, options, prefix);
    this.#stream = stream;
    this.encoding = options?.encoding || null;
    this.decoder = this.encoding ? decoderFor(this.encoding) : null;
  }

  get buffer() {
    return this.#chunks.toArray();
  }

  get pipesCount() {
    return this.pipes.length;
  }

  /** Called when `_construct` is done. */
  start() {
    if (this.needReadable) this.#queueReadMore();
  }

  undestroy() {
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    const decoder = (this.decoder = decoderFor(encoding));
    this.encoding = decoder.encoding;
    let text = '';
    while (this.#chunks.length > 0) text += decoder.write(this.#chunks.shift());
    if (this.ended) text += decoder.end();
    if (text !== '') this.#chunks.push(text);
    this.length = text.length;
  }

  // From the source.

  /** @param {Chunk} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    if (chunk === null) return this.#endOfSource();
    if (!this.objectMode) {
      chunk = this.#normalize(chunk, encoding);
      if (chunk === null) return false;
      if (chunk.length === 0) return this.#receiveNothing();
    }
    if (this.ended) this[LIFECYCLE].fail(errors.pushAfterEnd());
    if (this.ended || this[LIFECYCLE].destroyed || this[LIFECYCLE].errored) return false;
    if (this.decoder && !(this.objectMode && encoding)) {
      chunk = this.decoder.write(chunk);
      if (this.sizeOf(chunk) === 0) return this.#receiveNothing();
    }
    this.reading = false;
    this.#receive(chunk, 'push');
    return this.#wantsMore;
  }

  /** @param {Chunk} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    if (chunk === null) return this.#endOfSource();
    if (!this.objectMode) {
      const isText = typeof chunk === 'string';
      chunk = this.#normalize(chunk, encoding);
      if (chunk === null) return false;
      // What is put back must not pass through the decoder, which may be in the middle of a later character.
      if (isText && this.encoding) chunk = chunk.toString(this.encoding);
      if (chunk.length === 0) return this.#wantsMore;
    }
    if (this.endEmitted) this[LIFECYCLE].fail(errors.unshiftAfterEnd());
    else if (this[LIFECYCLE].destroyed || this[LIFECYCLE].errored) return false;
    else this.#receive(chunk, 'unshift');
    return this.#wantsMore;
  }

  get #wantsMore() {
    return !this.ended && this.hasRoom;
  }

  /**
   * @param {unknown} chunk @param {string | undefined} label
   * @returns {Chunk} A Buffer, or text that is in the stream's encoding. Null if the chunk failed the stream.
   */
  #normalize(chunk, label) {
    if (typeof chunk === 'string') {
      const encoding = label || this.defaultEncoding;
      return encoding === this.encoding ? chunk : Buffer.from(chunk, encoding);
    }
    if (ArrayBuffer.isView(chunk)) return Buffer.isBuffer(chunk) ? chunk : asBuffer(chunk);
    if (chunk === undefined) return '';
    this[LIFECYCLE].fail(errors.badChunk(chunk));
    return null;
  }

  #receiveNothing() {
    this.reading = false;
    this.#queueReadMore();
    return this.#wantsMore;
  }

  /** @param {Chunk} chunk @param {'push' | 'unshift'} place */
  #receive(chunk, place) {
    const canSkipBuffer = this.flowing && this.dataListening && this.length === 0 && !this.sync;
    if (canSkipBuffer) {
      this.drainWaiters?.clear();
      this.#emitData(chunk);
    } else {
      this.length += this.sizeOf(chunk);
      this.#chunks[place](chunk);
      if (this.needReadable) this.#queueEmitReadable();
    }
    this.#queueReadMore();
  }

  #endOfSource() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.#chunks.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    if (!this.sync) {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#emitReadable();
    } else if (
      profile.announcesEveryEnd ||
      this.flowing ||
      this.needReadable ||
      this.#stream.listenerCount('readable') > 0
    ) {
      this.#queueEmitReadable();
    } else {
      this.#endedUnobserved = true;
    }
    return false;
  }

  // To the consumer.

  /** @param {number} wanted NaN for whatever comes next; 0 only prompts the source. @returns {Chunk} */
  read(wanted) {
    if (wanted > this.highWaterMark) this.#raiseMark(wanted);
    if (wanted !== 0) {
      this.emittedReadable = this.#endedUnobserved = false;
    } else if (this.needReadable && (this.ended || !this.hasRoom)) {
      if (this.length === 0) this.#queueEnd();
      else this.#queueEmitReadable();
      return null;
    }

    let size = this.#sizeAvailable(wanted);
    if (size === 0 && this.ended) {
      if (this.length === 0) this.#queueEnd();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - size < this.highWaterMark;
    if (runsLow && !this.reading && !this.ended && this[LIFECYCLE].isUsable) {
      this.#callRead();
      if (!this.reading) size = this.#sizeAvailable(wanted);
    }

    const chunk = size > 0 && this.length > 0 ? this.#take(size) : null;
    if (chunk === null) {
      size = 0;
      this.needReadable ||= this.length <= this.highWaterMark;
    } else {
      this.drainWaiters?.clear();
    }
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== wanted) this.#queueEnd();
    }
    if (chunk !== null && !this[LIFECYCLE].errorEmitted && !this[LIFECYCLE].closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** @param {number} size */
  #raiseMark(size) {
    if (size > MAX_READ_SIZE) throw require('../internal/errors.js').outOfRange('size', '<= 1GiB', size);
    this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }

  /** How much `read(wanted)` would return now. @param {number} wanted @returns {number} */
  #sizeAvailable(wanted) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(wanted)) {
      const joinsChunks = (this.decoder || profile.joinsChunksOnRead) && !this.flowing;
      return joinsChunks || this.length === 0 ? this.length : this.#chunks.first.length;
    }
    return wanted <= this.length || this.ended ? Math.min(wanted, this.length) : 0;
  }

  #callRead() {
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      this[LIFECYCLE].fail(error);
    }
    this.sync = false;
  }

  /** @param {number} size No more than is buffered. @returns {Chunk} */
  #take(size) {
    const chunks = this.#chunks;
    this.length -= size;
    if (this.sizeOf(chunks.first) === size) return chunks.shift();
    const parts = [];
    for (let missing = size; missing > 0; missing -= parts[parts.length - 1].length) {
      const chunk = chunks.shift();
      if (chunk.length > missing) chunks.unshift(chunk.slice(missing));
      parts.push(chunk.slice(0, missing));
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  /** @param {Chunk} chunk */
  #emitData(chunk) {
    this.dataEmitted = true;
    this.#stream.emit('data', chunk);
  }

  // Flowing and pausing.

  resume() {
    if (this[LIFECYCLE].destroyed && !profile.pausesDestroyedStreams) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      this.#queueResume();
    }
    this.paused = false;
  }

  pause() {
    if (this[LIFECYCLE].destroyed && !profile.pausesDestroyedStreams) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit('pause');
    }
    this.paused = true;
  }

  onDataListenerAdded() {
    this.dataListening = true;
    this.readableListening ||= this.#stream.listenerCount('readable') > 0;
    if (this.flowing !== false) this.#stream.resume();
  }

  onReadableListenerAdded() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0) return this.#queueEmitReadable();
    if (this.#endedUnobserved) this.#queueEmitReadable();
    this.#endedUnobserved = false;
    if (!this.reading) nextTick(() => this.#stream.read(0));
  }

  /** Waits a tick, so that a `once('readable')` listener that adds itself again does not set the stream flowing. */
  onReadableListenerRemoved() {
    nextTick(() => {
      this.readableListening = this.#stream.listenerCount('readable') > 0;
      if (this.resumeScheduled && this.paused === false) this.flowing = true;
      else if (this.dataListening) this.#stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }

  #flow() {
    while (this.flowing) if (this.#stream.read() === null) break;
  }

  // The four ticks.

  #queueEmitReadable() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.#emitReadable());
  }

  #emitReadable() {
    if ((this.length > 0 || this.ended) && !this[LIFECYCLE].destroyed && !this[LIFECYCLE].errored) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    this.needReadable ||= !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  #queueReadMore() {
    if (this.readingMore || this.reading || !this[LIFECYCLE].constructed) return;
    this.readingMore = true;
    nextTick(() => {
      let before;
      while (before !== this.length && !this.reading && !this.ended) {
        if (!(this.flowing ? this.hasRoom : this.length < this.highWaterMark)) break;
        before = this.length;
        this.#stream.read(0);
      }
      this.readingMore = false;
    });
  }

  #queueResume() {
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(() => {
      if (!this.reading) this.#stream.read(0);
      this.resumeScheduled = false;
      this.#stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.#stream.read(0);
    });
  }

  #queueEnd() {
    if (this.endEmitted || (this.#isEndQueued && !profile.announcesEveryEnd)) return;
    this.#isEndQueued = true;
    nextTick(() => {
      this.#isEndQueued = false;
      // A chunk may have been put back meanwhile.
      if (this.length === 0 && !this.endEmitted && !this[LIFECYCLE].errored && !this[LIFECYCLE].closeEmitted)
        this.#end();
    });
  }

  #end() {
    /** @type {AnyStream} */
    const stream = this.#stream;
    this.endEmitted = true;
    stream.emit('end');
    if (stream.writable && stream.allowHalfOpen === false) nextTick(() => stream.writable && stream.end?.());
    else this[LIFECYCLE].destroyIfDone();
  }
}

module.exports = { ReadableState };
