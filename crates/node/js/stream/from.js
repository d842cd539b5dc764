'use strict';

// `Readable.from`. Every `await` here is one that programs can see, so a plain value is never awaited.

const { promiseThen } = require('#web/intrinsics.js');
const { Buffer } = require('../buffer.js');
const { nextTick } = require('../ticks.native');
const errors = require('./errors.js');
const { Readable } = require('./readable.js');

/** @import { Chunk, Failure, Options } from './types.js' */

/** @param {Iterator<Chunk> | AsyncIterator<Chunk>} iterator @param {Failure | null | undefined} error */
async function closeIterator(iterator, error) {
  if (error != null && typeof iterator.throw === 'function') {
    const result = await iterator.throw(error);
    await result.value;
    if (result.done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** @param {any} source @param {Options} [options] @param {typeof Readable} [Class] */
function readableFrom(source, options, Class = Readable) {
  if (typeof source === 'string' || Buffer.isBuffer(source)) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(source);
        this.push(null);
      },
    });
  }
  const isAsync = Boolean(source?.[Symbol.asyncIterator]);
  if (!isAsync && !source?.[Symbol.iterator])
    throw require('../internal/errors.js').invalidArgType('iterable', 'Iterable', source);
  const iterator = source[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const readable = new Class({ objectMode: true, highWaterMark: 1, ...options });

  let isPumping = false;
  async function pump() {
    isPumping = true;
    try {
      let chunk;
      do {
        const { done, value } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void readable.push(null);
        chunk = !isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw errors.nullChunk();
      } while (readable.push(chunk));
      isPumping = false;
    } catch (error) {
      readable.destroy(error);
    }
  }
  readable._read = () => {
    if (!isPumping) pump();
  };

  const destroyFirst = readable._destroy;
  readable._destroy = (cause, callback) => {
    destroyFirst.call(readable, cause, (ownError) => {
      const error = ownError || cause;
      promiseThen(
        closeIterator(iterator, error),
        () => nextTick(callback, error),
        (closeError) => nextTick(callback, errors.combine(error, closeError)),
      );
    });
  };
  return readable;
}

module.exports = { readableFrom };
