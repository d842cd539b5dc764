'use strict';
// The sending half of a session. As in nghttp2, frames are queued by their kind, and are made only when the session
// writes: at the start of the check phase, and after each read.

const { Buffer } = require('../buffer.js');
const hpack = require('../http2.native');
const { setOwnImmediate } = require('../net/own-immediates.js');
const { WINDOW } = require('./channel.js');
const { CODES } = require('./constants.js');
const { FLAGS, PREFACE, TYPES, frameHeader, word } = require('./frames.js');

/** @import { Channel } from './channel.js' */
/** @import { Block } from './headers.js' */
/** @import { SessionState } from './session-state.js' */

/** nghttp2 sends no more in one frame, whatever the peer allows. */
const LONGEST_FRAME = 16384;
const LONGEST_BLOCK = 65536;

class Sender {
  /** What the peer lets the whole session send. */
  window = WINDOW;
  isWriting = false;
  #session;
  /** SETTINGS and PING. @type {(() => void)[]} */
  #urgent = [];
  /** @type {(() => void)[]} */
  #regular = [];
  /** HEADERS that open a stream, and so count against the peer's limit. @type {Map<Channel, () => void>} */
  #opening = new Map();
  /** The streams that have data or its end to send, in turn. @type {Set<Channel>} */
  #ready = new Set();
  /** @type {Uint8Array[]} */
  #output = [];
  /** The callbacks of the writes that are in `#output`. @type {(() => void)[]} */
  #written = [];
  #isScheduled = false;
  #isSending = false;

  /** @param {SessionState} session */
  constructor(session) {
    this.#session = session;
    if (!session.isServer) this.#output.push(Buffer.from(PREFACE));
  }

  get queueSize() {
    return this.#urgent.length + this.#regular.length + this.#opening.size;
  }

  /** @param {number} type @param {number} flags @param {number} id @param {Uint8Array} payload */
  #put(type, flags, id, payload) {
    this.#output.push(frameHeader(type, flags, id, payload.length), payload);
  }

  /** @param {number} type @param {number} flags @param {number} id @param {Uint8Array} payload @param {() => void} [then] */
  queue(type, flags, id, payload, then) {
    (type === TYPES.settings || type === TYPES.ping ? this.#urgent : this.#regular).push(() => {
      this.#put(type, flags, id, payload);
      then?.();
    });
    this.schedule();
  }

  /** @param {Channel} channel @param {Block} block @param {'end' | 'body' | 'information'} next */
  headers(channel, block, next) {
    const send = () => {
      if (channel.isClosed || channel.isResetting || channel.hasSentEnd) return;
      if (!this.#putBlock(TYPES.headers, next === 'end' ? FLAGS.endStream : 0, channel, block)) return;
      [channel.isOpened, channel.reservedBy] = [true, undefined];
      if (next === 'end') this.#onEndSent(channel);
      if (next !== 'body') return;
      channel.maySendData = true;
      this.#ready.add(channel);
    };
    if (channel.isOpened) this.#regular.push(send);
    else this.#opening.set(channel, send);
    this.schedule();
  }

  /** @param {Channel} parent @param {Channel} promised @param {Block} block */
  pushPromise(parent, promised, block) {
    this.#regular.push(() => {
      if (parent.isClosed) this.#session.closeChannel(promised, CODES.INTERNAL_ERROR);
      else this.#putBlock(TYPES.pushPromise, 0, parent, block, word(promised.id));
    });
    this.schedule();
  }

  /** @param {number} type @param {number} flags @param {Channel} channel @param {Block} block @param {Uint8Array} [prefix] */
  #putBlock(type, flags, channel, block, prefix) {
    const encoded = prefix ? Buffer.concat([prefix, hpack.encode(...block)]) : hpack.encode(...block);
    if (encoded.length > (this.#session.options.maxSendHeaderBlockLength ?? LONGEST_BLOCK)) {
      this.#session.onFrameError(channel, type, CODES.FRAME_SIZE_ERROR);
      if (!channel.isOpened) this.#session.closeChannel(channel, CODES.REFUSED_STREAM);
      return false;
    }
    for (let at = 0; at < encoded.length; at += LONGEST_FRAME) {
      const last = at + LONGEST_FRAME >= encoded.length ? FLAGS.endHeaders : 0;
      this.#put(
        at > 0 ? TYPES.continuation : type,
        (at > 0 ? 0 : flags) | last,
        channel.id,
        encoded.subarray(at, at + LONGEST_FRAME),
      );
    }
    return true;
  }

  /** Called when a stream has more to send, or more room. @param {Channel} channel */
  resume(channel) {
    if (channel.maySendData) this.#ready.add(channel);
    this.schedule();
  }

  /** @param {Channel} channel @param {number} code */
  reset(channel, code) {
    if (channel.isClosed || channel.isResetting) return;
    channel.isResetting = true;
    const close = () => this.#session.closeChannel(channel, code);
    if (channel.isOpened || channel.reservedBy) return this.queue(TYPES.reset, 0, channel.id, word(code), close);
    this.#regular.push(close);
    this.schedule();
  }

  /** @param {Channel} channel */
  forget(channel) {
    this.#opening.delete(channel);
    this.#ready.delete(channel);
    if (this.#opening.size > 0) this.schedule();
  }

  /** @param {Channel} channel */
  #onEndSent(channel) {
    channel.hasSentEnd = true;
    if (channel.hasReceivedEnd) this.#session.closeChannel(channel, CODES.NO_ERROR);
  }

  /** @param {Channel} channel */
  #putData(channel) {
    const { writes } = channel;
    this.#ready.delete(channel);
    if (channel.isResetting || !channel.maySendData) return;
    const parts = [];
    const room = Math.max(Math.min(LONGEST_FRAME, this.window, channel.sendWindow), 0);
    let length = 0;
    while (writes.length > 0 && (length < room || writes[0].bytes.length === 0)) {
      const [write] = writes;
      const part = write.bytes.subarray(0, room - length);
      parts.push(part);
      length += part.length;
      write.bytes = write.bytes.subarray(part.length);
      if (write.bytes.length === 0 && writes.shift() && write.done) this.#written.push(write.done);
    }
    const isLast = channel.isEnding && writes.length === 0;
    if (length === 0 && !isLast) return;
    const endsStream = isLast && !channel.wantsTrailers;
    if (length > 0 || endsStream)
      this.#output.push(frameHeader(TYPES.data, endsStream ? FLAGS.endStream : 0, channel.id, length), ...parts);
    this.window -= length;
    channel.sendWindow -= length;
    if (!isLast) return void (writes.length > 0 && this.#ready.add(channel));
    channel.maySendData = false;
    if (endsStream) this.#onEndSent(channel);
    else channel.owner?.onWantsTrailers();
  }

  /** The next step, by nghttp2's order of precedence. */
  #next() {
    const step = this.#urgent.shift() ?? this.#regular.shift();
    if (step) return step;
    const [opening] = this.#opening;
    if (opening && this.#session.hasRoomForStream) {
      this.#opening.delete(opening[0]);
      return opening[1];
    }
    const [channel] = this.#ready;
    return channel && (() => this.#putData(channel));
  }

  schedule() {
    if (this.#isScheduled || !this.#session.isOpen) return;
    this.#isScheduled = true;
    setOwnImmediate(() => this.#isScheduled && this.#session.isOpen && this.send());
  }

  /** Writes what can be sent. False if a write is under way, after which it is sent. */
  send() {
    this.#isScheduled = false;
    if (this.#isSending || this.isWriting) return false;
    this.#isSending = true;
    try {
      for (let step; (step = this.#next());) step();
    } finally {
      this.#isSending = false;
    }
    const [output, written] = [this.#output.splice(0), this.#written.splice(0)];
    const finish = () => {
      this.isWriting = false;
      for (const done of written) done();
      this.#session.onWritten();
    };
    this.isWriting = true;
    if (output.length > 0) this.#session.write(Buffer.concat(output), finish);
    else finish();
    return true;
  }

  get hasWork() {
    return (
      this.#urgent.length + this.#regular.length + this.#ready.size > 0 ||
      (this.#opening.size > 0 && this.#session.hasRoomForStream)
    );
  }
}

module.exports = { Sender };
