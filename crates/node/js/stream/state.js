'use strict';

// The base of ReadableState and WritableState. Packages reach into them as `_readableState` and
// `_writableState`, so public fields keep the names that they have in Node.

const { Buffer } = require('../buffer.js');
const { unknownEncoding } = require('../buffer/encodings.js');
const { validateInteger } = require('../internal/validate.js');

/** The key of what both sides share. Code that walks or freezes a stream's properties must not come to it twice. */
const LIFECYCLE = Symbol('lifecycle');

/** @import { Lifecycle } from './lifecycle.js' */
/** @import { Chunk, Options } from './types.js' */

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

/** @param {boolean} [objectMode] */
const getDefaultHighWaterMark = (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'];

/** @param {boolean} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  validateInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

class StreamState {
  /** How much is buffered: bytes, characters or objects. */
  length = 0;
  /** True while the stream's own `_read` or `_write` is on the stack, and before the first call. */
  sync = true;

  /**
   * @param {Lifecycle} lifecycle
   * @param {Options | undefined} options
   * @param {'readable' | 'writable'} [prefix] A duplex also takes options for one side alone.
   */
  constructor(lifecycle, options, prefix) {
    this[LIFECYCLE] = lifecycle;
    this.objectMode = Boolean(options?.objectMode || (prefix && options?.[`${prefix}ObjectMode`]));

    const mark = options?.highWaterMark ?? (prefix && options?.[`${prefix}HighWaterMark`]);
    if (mark != null && !(Number.isInteger(mark) && mark >= 0)) {
      const name = prefix ? `options.${prefix}HighWaterMark` : 'options.highWaterMark';
      throw require('../internal/errors.js').invalidArgValue(name, mark);
    }
    this.highWaterMark = mark ?? getDefaultHighWaterMark(this.objectMode);

    const encoding = options?.defaultEncoding ?? 'utf8';
    if (encoding !== 'utf8' && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
    this.defaultEncoding = encoding === 'utf-8' ? 'utf8' : encoding;
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }

  /** @param {Chunk} chunk @returns {number} */
  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }
}

const LIFECYCLE_FIELDS = /** @type {const} */ ([
  'autoDestroy',
  'closeEmitted',
  'closed',
  'constructed',
  'destroyed',
  'emitClose',
  'errorEmitted',
  'errored',
]);
for (const name of LIFECYCLE_FIELDS) {
  Object.defineProperty(StreamState.prototype, name, {
    get() {
      return this[LIFECYCLE][name];
    },
    set(value) {
      this[LIFECYCLE][name] = value;
    },
  });
}

module.exports = { LIFECYCLE, StreamState, getDefaultHighWaterMark, setDefaultHighWaterMark };
