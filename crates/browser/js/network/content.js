'use strict';
// A browser's body that the program did not supply as a stream. It needs no stream until the program asks for one.

const { concatBytes } = require('#web/bytes.js');
const host = require('#web/host.js');

/** @import { Reader, Stream } from '#web/fetch/body.js' */

/** @param {readonly (() => void)[]} watchers */
function announce(watchers) {
  for (let i = 0; i < watchers.length; i++) watchers[i]();
}

/** The bytes behind a body and its clones, which may still be on their way. */
class Content {
  /** @type {Uint8Array[]} */
  chunks = [];
  isComplete = false;
  /** @type {{ reason: unknown } | undefined} */
  failure;
  /** @type {readonly (() => void)[]} Each hears of every change. The list is replaced, and never edited. */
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
    announce(this.watchers);
  }

  /**
   * Fails every read that has not finished, and every later one.
   * @param {unknown} reason
   */
  fail(reason) {
    this.failure ??= { reason };
    announce(this.watchers);
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.watchers = [...this.watchers, watcher];
  }
}

class ContentBody {
  #content;
  #isIndirect;
  #isTaken = false;
  /** @type {ReturnType<typeof import('./content-stream.js').contentOutlet> | undefined} */
  #outlet;
  /** @type {Stream | undefined} */
  #stream;

  /**
   * @param {Content} content
   * @param {boolean} [isIndirect] The bytes are in a blob, and so in another process.
   */
  constructor(content, isIndirect = false) {
    this.#content = content;
    this.#isIndirect = isIndirect;
  }

  get bytes() {
    return this.#content.isComplete ? concatBytes(this.#content.chunks) : undefined;
  }

  get stream() {
    if (!this.#stream) {
      this.#outlet = require('./content-stream.js').contentOutlet(this.#content, this.#isIndirect);
      this.#stream = require('#web/streams/readable.js').streamOf(this.#outlet);
      if (this.#isTaken) this.#retireStream();
    }
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || !!this.#outlet?.isDisturbed;
  }

  get isLocked() {
    return !!this.#outlet?.lease;
  }

  #retireStream() {
    if (this.#outlet) require('./content-stream.js').retire(this.#outlet);
  }

  /** A clone shares its bytes with the original through a blob. */
  clone() {
    this.#retireStream();
    this.#outlet = this.#stream = undefined;
    this.#isIndirect ||= this.#content.isComplete;
    return new ContentBody(this.#content, this.#isIndirect);
  }

  handOver() {
    this.#isTaken = true;
    this.#retireStream();
    return new ContentBody(this.#content, this.#isIndirect);
  }

  /** @param {Reader} reader */
  read({ resolve, reject }) {
    const content = this.#content;
    this.#isTaken = true;
    this.#retireStream();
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
    if (this.#isIndirect) host.afterBlobRead(0, onRead);
    else host.afterBodyRead(onRead);
  }
}

/** @type {typeof host.bodyOf} */
const bodyOf = (bytes, isBlob) => new ContentBody(Content.of(bytes), isBlob);
/** @type {typeof host.blobStream} */
const blobStream = (bytes) => bodyOf(bytes, true).stream;

module.exports = { Content, ContentBody, blobStream, bodyOf };
