'use strict';
// A browser's body that the program did not supply as a stream. It needs no stream until the program asks for one.

const { concatBytes } = require('#web/bytes.js');
const host = require('#web/host.js');

/** @import { BodyCallbacks, Stream } from '#web/fetch/body.js' */

/** @param {readonly (() => void)[]} watchers */
function notify(watchers) {
  for (let i = 0; i < watchers.length; i++) watchers[i]();
}

/** The bytes behind a body and its clones, which may still be on their way. */
class Content {
  /** @type {Uint8Array[]} */
  chunks = [];
  isComplete = false;
  /** @type {{ reason: unknown } | undefined} */
  failure;
  /** @type {readonly (() => void)[]} Each is called on every change. The list is replaced, and never edited. */
  watchers = [];
  /** The program has asked for a stream of it. */
  isStreamed = false;

  /** @param {Uint8Array} bytes */
  static of(bytes) {
    const content = new Content();
    content.arrive(bytes, true);
    return content;
  }

  /**
   * @param {Uint8Array} chunk
   * @param {boolean} isLast
   */
  arrive(chunk, isLast) {
    if (chunk.length) this.chunks.push(chunk);
    this.isComplete = isLast;
    notify(this.watchers);
  }

  /**
   * Fails every read that has not finished, and every later one.
   * @param {unknown} reason
   */
  fail(reason) {
    this.failure ??= { reason };
    notify(this.watchers);
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.watchers = [...this.watchers, watcher];
  }
}

class ContentBody {
  #content;
  #isInBlob;
  #isTaken = false;
  /** @type {ReturnType<typeof import('./content-stream.js').readableOfContent> | undefined} */
  #readable;
  /** @type {Stream | undefined} */
  #stream;

  /**
   * @param {Content} content
   * @param {boolean} [isInBlob] The bytes are in a blob, and so in another process.
   */
  constructor(content, isInBlob = false) {
    this.#content = content;
    this.#isInBlob = isInBlob;
  }

  get bytes() {
    return this.#content.isComplete ? concatBytes(this.#content.chunks) : undefined;
  }

  get stream() {
    if (!this.#stream) {
      this.#readable = require('./content-stream.js').readableOfContent(this.#content, this.#isInBlob);
      this.#stream = require('#web/streams/readable.js').streamOf(this.#readable);
      if (this.#isTaken) this.#lockStream();
    }
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || !!this.#readable?.isDisturbed;
  }

  get isLocked() {
    return !!this.#readable?.reader;
  }

  #lockStream() {
    if (this.#readable) require('./content-stream.js').lockAsUsed(this.#readable);
  }

  /** A clone shares its bytes with the original through a blob. */
  clone() {
    this.#lockStream();
    this.#readable = this.#stream = undefined;
    this.#isInBlob ||= this.#content.isComplete;
    return new ContentBody(this.#content, this.#isInBlob);
  }

  transfer() {
    this.#isTaken = true;
    this.#lockStream();
    return new ContentBody(this.#content, this.#isInBlob);
  }

  /** @param {BodyCallbacks} reader */
  read({ resolve, reject }) {
    const content = this.#content;
    this.#isTaken = true;
    this.#lockStream();
    let mayFinish = false;
    let isOver = false;
    const check = () => {
      if (isOver || (!content.failure && !(mayFinish && content.isComplete))) return;
      isOver = true;
      if (content.failure) reject(content.failure.reason);
      else resolve(content.chunks.length === 1 ? content.chunks[0] : concatBytes(content.chunks));
    };
    content.watch(check);
    if (content.failure) return check();
    const onRead = () => {
      mayFinish = true;
      check();
    };
    if (this.#isInBlob) host.afterBlobRead(0, onRead);
    else host.afterBodyRead(onRead);
  }
}

/** @type {typeof host.bodyOf} */
const bodyOf = (bytes, isBlob) => new ContentBody(Content.of(bytes), isBlob);
/** @type {typeof host.blobStream} */
const blobStream = (bytes) => bodyOf(bytes, true).stream;

module.exports = { Content, ContentBody, blobStream, bodyOf };
