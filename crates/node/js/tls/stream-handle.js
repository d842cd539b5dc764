'use strict';
// Lets any duplex stream carry TLS, by giving it the methods of a connection's handle.

const { Buffer } = require('../buffer.js');
const { codedError } = require('../internal/errors.js');

/** @import { Failure } from '../net.native' */

const BROKEN_PIPE = { code: 'EPIPE', errno: -32, description: 'broken pipe' };

class StreamHandle {
  /** @type {(received: Uint8Array | Failure) => void} */
  onRead = () => {};
  unsentBytes = 0;
  #stream;

  /** @param {any} stream */
  constructor(stream) {
    this.#stream = stream.pause();
    stream.on('data', (/** @type {unknown} */ chunk) => {
      if (chunk instanceof Uint8Array) this.onRead(new Uint8Array(chunk));
      else
        stream
          .pause()
          .emit('error', codedError(Error, 'ERR_STREAM_WRAP', 'Stream has StringDecoder set or is in objectMode'));
    });
    stream.once('end', () => this.onRead(new Uint8Array()));
  }

  get localAddress() {
    return this.#stream._handle?.localAddress;
  }

  get remoteAddress() {
    return this.#stream._handle?.remoteAddress;
  }

  /** @param {boolean} reading */
  setReading(reading) {
    this.#stream[reading ? 'resume' : 'pause']();
  }

  /** @param {boolean} referenced */
  setReferenced(referenced) {
    this.#stream._handle?.setReferenced?.(referenced);
  }

  /** @param {Uint8Array} bytes @param {(failure?: Failure) => void} done */
  write(bytes, done) {
    const { setImmediate } = require('../timers.js');
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#stream.write(chunk, (/** @type {unknown} */ error) => setImmediate(done, error ? BROKEN_PIPE : undefined));
  }

  /** @param {() => void} done */
  shutdown(done) {
    require('../timers.js').setImmediate(() => this.#stream.end(() => done()));
  }
}

module.exports = { StreamHandle };
