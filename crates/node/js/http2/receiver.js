'use strict';
// The receiving half of a session: it cuts bytes into frames, checks each, and tells the session and its streams.

const { Buffer } = require('../buffer.js');
const hpack = require('../http2.native');
const { WINDOW } = require('./channel.js');
const { CODES } = require('./constants.js');
const { http2Error, libraryError } = require('./errors.js');
const { FLAGS, HEADER_SIZE, PREFACE, TYPES, readId, unpadded, word } = require('./frames.js');
const { isWellFormed, valueIn, withoutInvalid } = require('./headers.js');
const { getUnpackedSettings } = require('./settings.js');

/** @import { Channel } from './channel.js' */
/** @import { Frame } from './frames.js' */
/** @import { Block } from './headers.js' */
/** @import { SessionState } from './session-state.js' */

const EMPTY = Buffer.alloc(0);
const LARGEST_WINDOW = 2 ** 31 - 1;
/** nghttp2's limits. */
const [MOST_CONTINUATIONS, MOST_UNSENT] = [8, 1000];
/** The length that a frame of each type must have. @type {Record<number, number>} */
const LENGTHS = { [TYPES.priority]: 5, [TYPES.reset]: 4, [TYPES.ping]: 8, [TYPES.windowUpdate]: 4 };
/** Whether a frame of each type is for a stream. WINDOW_UPDATE may be for either. */
const IS_FOR_STREAM = [true, true, true, true, false, true, false, false, undefined, true];

let lastDecoder = 0;

class Receiver {
  /** What the peer may send on the whole session, and how much of that it has sent. */
  windowSize = WINDOW;
  received = 0;
  /** The id of the last stream that the peer has begun. */
  lastStreamId = 0;
  #session;
  #decoder = ++lastDecoder;
  #input = EMPTY;
  #awaitsPreface;
  #awaitsSettings = true;
  /** A header block whose end has not come. @type {{ first: Frame, parts: Uint8Array[] } | undefined} */
  #unfinished;
  #invalidFrames = 0;
  #isStopped = false;

  /** @param {SessionState} session */
  constructor(session) {
    this.#session = session;
    this.#awaitsPreface = session.isServer;
  }

  stop() {
    this.#isStopped = true;
    hpack.release(this.#decoder);
  }

  /** @param {typeof EMPTY} bytes */
  feed(bytes) {
    this.#input = this.#input.length > 0 ? Buffer.concat([this.#input, bytes]) : bytes;
    if (this.#awaitsPreface) {
      const start = this.#input.toString('latin1', 0, PREFACE.length);
      if (!PREFACE.startsWith(start)) return this.#abort(libraryError('Received bad client magic byte string', -903));
      if (start !== PREFACE) return;
      [this.#input, this.#awaitsPreface] = [this.#input.subarray(PREFACE.length), false];
    }
    while (!this.#isStopped && this.#input.length >= HEADER_SIZE) {
      const input = this.#input;
      const [length, type] = [(input[0] << 16) | (input[1] << 8) | input[2], input[3]];
      if (this.#awaitsSettings && type !== TYPES.settings) return this.#abort(libraryError('Protocol error', -505));
      if (length > this.#session.localSettings.maxFrameSize) return this.#fail(CODES.FRAME_SIZE_ERROR);
      if (input.length < HEADER_SIZE + length) return;
      [this.#input, this.#awaitsSettings] = [input.subarray(HEADER_SIZE + length), false];
      this.#onFrame({
        type,
        flags: input[4],
        id: readId(input, 5),
        payload: input.subarray(HEADER_SIZE, HEADER_SIZE + length),
      });
    }
  }

  /** @param {Error} error */
  #abort(error) {
    this.stop();
    this.#session.session.destroy(error);
  }

  /** A connection error. */
  #fail(code = CODES.PROTOCOL_ERROR) {
    this.#session.queueGoaway(code, this.lastStreamId);
    this.#abort(libraryError('Protocol error', -505));
  }

  /** A stream error. @param {Channel} channel */
  #refuse(channel, code = CODES.PROTOCOL_ERROR) {
    this.#session.sender.reset(channel, code);
    this.#countInvalid();
  }

  #countInvalid() {
    if (this.#invalidFrames++ > (this.#session.options.maxSessionInvalidFrames ?? 1000))
      this.#abort(http2Error('TOO_MANY_INVALID_FRAMES'));
  }

  /** Whether no stream has had this id yet. @param {number} id */
  #isIdle(id) {
    return id > (this.#session.isOwnId(id) ? this.#session.nextId - 2 : this.lastStreamId);
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    const [{ type, flags, id, payload }, session] = [frame, this.#session];
    if (
      this.#unfinished ? type !== TYPES.continuation || id !== this.#unfinished.first.id : type === TYPES.continuation
    )
      return this.#fail();
    if (IS_FOR_STREAM[type] === (id === 0)) return this.#fail();
    if ((LENGTHS[type] ?? payload.length) !== payload.length) return this.#fail(CODES.FRAME_SIZE_ERROR);
    const channel = session.channels.get(id);
    if (!channel && id > 0 && this.#isIdle(id) && [TYPES.data, TYPES.reset, TYPES.windowUpdate].includes(type))
      return this.#fail();
    if (type === TYPES.data) this.#onData(frame, channel);
    else if (type === TYPES.headers || type === TYPES.pushPromise || type === TYPES.continuation)
      this.#onFragment(frame);
    else if (type === TYPES.reset) session.closeChannel(channel, payload.readUInt32BE(0));
    else if (type === TYPES.windowUpdate) this.#onWindowUpdate(id, channel, readId(payload, 0));
    else if (type === TYPES.goaway && payload.length < 8) this.#fail(CODES.FRAME_SIZE_ERROR);
    else if (type === TYPES.goaway) session.onGoaway(payload.readUInt32BE(4), readId(payload, 0), payload.subarray(8));
    else if ((type === TYPES.settings || type === TYPES.ping) && flags & FLAGS.ack) {
      if (!(type === TYPES.ping ? session.onPingAck(payload) : session.onSettingsAck())) this.#fail();
    } else if (type === TYPES.settings || type === TYPES.ping) {
      if (session.sender.queueSize >= MOST_UNSENT)
        this.#abort(libraryError('Flooding was detected in this HTTP/2 session, and it must be closed', -904));
      else if (type === TYPES.ping) session.onPing(payload);
      else this.#onSettings(payload);
    } else if (!session.isServer && (type === TYPES.altsvc || type === TYPES.origin)) this.#onAdvice(frame);
  }

  /** @param {typeof EMPTY} payload */
  #onSettings(payload) {
    if (payload.length % 6 !== 0) return this.#fail(CODES.FRAME_SIZE_ERROR);
    if (payload.length > 6 * (this.#session.options.maxSettings ?? 32)) return this.#fail(CODES.ENHANCE_YOUR_CALM);
    const settings = getUnpackedSettings(payload);
    if (settings.initialWindowSize > LARGEST_WINDOW) return this.#fail(CODES.FLOW_CONTROL_ERROR);
    const isWithdrawn = this.#session.remoteSettings.enableConnectProtocol && settings.enableConnectProtocol === false;
    if (settings.maxFrameSize < 2 ** 14 || settings.maxFrameSize >= 2 ** 24 || isWithdrawn) return this.#fail();
    this.#session.onSettings(settings);
  }

  /** ALTSVC and ORIGIN. @param {Frame} frame */
  #onAdvice({ type, id, payload }) {
    const origins = [];
    let at = 0;
    while (at + 2 <= payload.length && (type === TYPES.origin || at === 0)) {
      const end = at + 2 + payload.readUInt16BE(at);
      origins.push(payload.toString('latin1', at + 2, end));
      at = end;
    }
    if (type === TYPES.origin) this.#session.onOrigins(origins);
    else if (at <= payload.length) this.#session.emit('altsvc', payload.toString('latin1', at), origins[0], id);
  }

  /** @param {number} id @param {Channel | undefined} channel @param {number} increment */
  #onWindowUpdate(id, channel, increment) {
    const { sender, channels } = this.#session;
    if (increment === 0) return this.#fail();
    if (channel && (channel.sendWindow += increment) > LARGEST_WINDOW)
      return this.#refuse(channel, CODES.FLOW_CONTROL_ERROR);
    if (id === 0 && (sender.window += increment) > LARGEST_WINDOW) return this.#fail(CODES.FLOW_CONTROL_ERROR);
    for (const each of id === 0 ? channels.values() : channel ? [channel] : []) sender.resume(each);
  }

  /** @param {Frame} frame @param {Channel | undefined} channel */
  #onData(frame, channel) {
    const [session, data, { length }] = [this.#session, unpadded(frame), frame.payload];
    if (!data) return this.#fail();
    if ((this.received += length) > this.windowSize) return this.#fail(CODES.FLOW_CONTROL_ERROR);
    if (this.received >= this.windowSize >> 1) {
      session.sender.queue(TYPES.windowUpdate, 0, 0, word(this.received));
      this.received = 0;
    }
    if (!channel || channel.isResetting) return;
    if (channel.hasReceivedEnd) return this.#refuse(channel, CODES.STREAM_CLOSED);
    const isLast = (frame.flags & FLAGS.endStream) !== 0;
    if ((channel.received += length) > session.localSettings.initialWindowSize)
      return this.#refuse(channel, CODES.FLOW_CONTROL_ERROR);
    if (!channel.hasHead || (channel.expected !== undefined && (channel.expected -= data.length) < 0))
      return this.#refuse(channel);
    if (data.length > 0) session.call(() => channel.owner?.onData(data));
    if (isLast) this.#onEnd(channel);
    else if (length === 0) this.#countInvalid();
    else if (channel.isReading) this.consume(channel);
  }

  /** Gives the peer room again for all that a stream has received. @param {Channel} channel */
  consume(channel) {
    if (channel.hasReceivedEnd || channel.isClosed || channel.received === 0) return;
    if (channel.received < this.#session.localSettings.initialWindowSize >> 1) return;
    this.#session.sender.queue(TYPES.windowUpdate, 0, channel.id, word(channel.received));
    channel.received = 0;
  }

  /** @param {Channel} channel */
  #onEnd(channel, isInHeaders = false) {
    if (channel.expected) return this.#refuse(channel);
    channel.hasReceivedEnd = true;
    if (!isInHeaders) this.#session.call(() => channel.owner?.onEnd());
    if (channel.hasSentEnd) this.#session.closeChannel(channel, CODES.NO_ERROR);
  }

  /** @param {Frame} frame */
  #onFragment(frame) {
    const part = frame.type === TYPES.continuation ? frame.payload : unpadded(frame);
    const { first, parts } = (this.#unfinished ??= { first: frame, parts: [] });
    if (!part || parts.push(part) > 1 + MOST_CONTINUATIONS) return this.#fail();
    if (!(frame.flags & FLAGS.endHeaders)) return;
    this.#unfinished = undefined;
    const whole = parts.length > 1 ? Buffer.concat(parts) : part;
    const isPromise = first.type === TYPES.pushPromise;
    const block = hpack.decode(this.#decoder, whole.subarray(isPromise ? 4 : first.flags & FLAGS.priority ? 5 : 0));
    if (!block) return this.#fail(CODES.COMPRESSION_ERROR);
    block[0] = withoutInvalid(block[0], this.#session.options.strictFieldWhitespaceValidation === false);
    if (isPromise) this.#onPromise(first, readId(whole, 0), block);
    else this.#onHeaders(first, block);
  }

  /** Checks a block, and resets the stream if it is unfit. @param {Channel} channel @param {Block} block @param {'request' | 'response' | 'trailers'} kind */
  #admits(channel, [list], kind) {
    const { options, localSettings, sender, offersConnectProtocol } = this.#session;
    const size = list.reduce((sum, text) => sum + text.length + 16, 0);
    const isTooLarge =
      list.length > 2 * Math.max(options.maxHeaderListPairs ?? 128, 4) || size > localSettings.maxHeaderListSize;
    if (isTooLarge) sender.reset(channel, CODES.ENHANCE_YOUR_CALM);
    else if (!isWellFormed(list, kind, offersConnectProtocol)) this.#refuse(channel);
    return !channel.isResetting;
  }

  /** @param {Frame} frame @param {number} id @param {Block} block */
  #onPromise(frame, id, block) {
    const session = this.#session;
    if (session.isServer || !session.localSettings.enablePush || id === 0 || session.isOwnId(id) || !this.#isIdle(id))
      return this.#fail();
    const reserved = [...session.channels.values()].filter((each) => each.reservedBy).length;
    const channel = session.addChannel((this.lastStreamId = id));
    Object.assign(channel, {
      reservedBy: 'remote',
      hasSentEnd: true,
      isHeadRequest: valueIn(block[0], ':method') === 'HEAD',
    });
    const isUnwanted = !session.channels.has(frame.id) || reserved >= (session.options.maxReservedRemoteStreams ?? 200);
    if (isUnwanted) session.sender.reset(channel, CODES.CANCEL);
    else if (this.#admits(channel, block, 'request')) session.call(() => session.onStream(channel, block, frame.flags));
  }

  /** @param {Frame} frame @param {Block} block */
  #onHeaders({ id, flags }, block) {
    const [session, [list], isLast] = [this.#session, block, (flags & FLAGS.endStream) !== 0];
    const isNew = this.#isIdle(id);
    if (isNew && (!session.isServer || session.isOwnId(id))) return this.#fail();
    if (isNew && id > session.lastAllowedId) return;
    const isOverLimit = isNew && session.countStreams(false) >= session.streamLimit;
    const channel = isNew ? session.addChannel((this.lastStreamId = id)) : session.channels.get(id);
    if (!channel || channel.isResetting) return;
    if (channel.hasReceivedEnd) return this.#refuse(channel, CODES.STREAM_CLOSED);
    [channel.isOpened, channel.reservedBy] = [true, undefined];
    if (isOverLimit) return this.#refuse(channel, CODES.REFUSED_STREAM);
    const kind = isNew ? 'request' : channel.hasHead ? 'trailers' : 'response';
    if (!this.#admits(channel, block, kind)) return;
    const status = Number(valueIn(list, ':status'));
    if (kind === 'trailers' ? !isLast : status < 200 && isLast) return this.#refuse(channel);
    if (kind !== 'trailers' && !(status < 200)) {
      const length = valueIn(list, 'content-length');
      channel.hasHead = true;
      channel.expected =
        channel.isHeadRequest || status === 204 || status === 304
          ? 0
          : length === undefined
            ? undefined
            : Number(length);
    }
    if (isLast && channel.expected) return this.#refuse(channel);
    channel.hasReceivedEnd = isLast;
    session.call(() =>
      isNew ? session.onStream(channel, block, flags) : channel.owner?.onHeaders(block, kind, flags),
    );
    if (isLast) this.#onEnd(channel, true);
  }
}

module.exports = { Receiver };
