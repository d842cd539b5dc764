'use strict';
// Making one duplex of other things: `Duplex.from`, `compose` and `duplexPair`.

const { AbortController } = require('#web/abort.js');
const { codedError, describeReceived, invalidArgType, invalidArgValue, missingArgs } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { adapt } = require('./adapters.js');
const { Duplex } = require('./duplex.js');
const { finished } = require('./finished.js');
const { isIterable, runPipeline } = require('./pipeline.js');
const { Readable } = require('./readable.js');
const { destroyAny, hasReadSide, hasWriteSide, isStream } = require('./status.js');
const { PassThrough } = require('./transform.js');

/** @import * as types from './types.js' */

/**
 * What is written goes to `head`, and what is read comes from `tail`.
 * @param {types.Writable | undefined} head @param {types.Readable | undefined} tail
 * @param {Promise<unknown>} [work] It has not finished until this has.
 */
function join(head, tail, work) {
  const duplex = new Duplex({
    writable: Boolean(head),
    readable: Boolean(tail),
    writableObjectMode: head?.writableObjectMode,
    readableObjectMode: tail?.readableObjectMode,
    write(chunk, encoding, done) {
      if (head?.write(chunk, encoding)) done();
      else head?.once('drain', done);
    },
    final(done) {
      const finish = () =>
        work
          ? work.then(
              () => nextTick(done),
              () => {},
            )
          : done();
      if (head) finished(head.end(), { readable: false }, (error) => error || finish());
    },
    read: () => void tail?.resume(),
    destroy(error, done) {
      for (const part of [head, tail]) if (part) destroyAny(part, error);
      done(error);
    },
  });
  /** @type {types.Callback} */
  const fail = (error) => void (error && duplex.destroy(error));
  if (head) finished(head, { readable: false }, fail);
  if (tail) finished(tail, { writable: false }, fail);
  tail?.pause().on('data', (chunk) => duplex.push(chunk) || tail.pause());
  tail?.on('end', () => duplex.push(null));
  work?.catch((error) => nextTick(fail, error));
  return duplex;
}

/** @param {Function} stage It is given what is written, and gives what is read or a promise. */
function fromFunction(stage) {
  const [input, controller] = [new PassThrough({ objectMode: true, highWaterMark: 1 }), new AbortController()];
  const output = stage(input[Symbol.asyncIterator](), { signal: controller.signal });
  if (!isIterable(output) && typeof output?.then !== 'function') {
    const message = `Expected Iterable, AsyncIterable or AsyncFunction to be returned from the "body" function but got ${describeReceived(output)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  const duplex = isIterable(output)
    ? join(input, Readable.from(output))
    : join(input, undefined, Promise.resolve(output));
  return duplex.on('close', () => controller.abort());
}

/** @param {any} given @returns {types.Duplex} */
function duplexFrom(given) {
  const body = adapt(given);
  if (isStream(body)) {
    const [writes, reads] = [hasWriteSide(body), hasReadSide(body)];
    const stream = /** @type {types.Duplex} */ (body);
    return writes && reads ? stream : join(writes ? stream : undefined, reads ? stream : undefined);
  }
  if (typeof body === 'function') return fromFunction(body);
  if (isIterable(body)) return join(undefined, Readable.from(body));
  if (typeof body?.arrayBuffer === 'function') return duplexFrom(body.stream());
  if (body?.readable || body?.writable)
    return join(body.writable && adapt(body.writable), body.readable && adapt(body.readable));
  if (typeof body?.then === 'function') return join(undefined, Readable.from(valueOf(body)));
  const kinds = ['Blob', 'ReadableStream', 'WritableStream', 'Stream', 'Iterable', 'AsyncIterable', 'Function'];
  throw invalidArgType('body', [...kinds, '{ readable, writable } pair', 'Promise'], body);
}

/** @param {Promise<unknown>} promise */
async function* valueOf(promise) {
  const value = await promise;
  if (value != null) yield value;
}

/** @param {unknown[]} given */
function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return duplexFrom(given[0]);
  const stages = given.map((stage) => (isStream(stage) ? /** @type {types.Duplex} */ (stage) : duplexFrom(stage)));
  for (const [index, stage] of stages.entries()) {
    const lack =
      (index < stages.length - 1 && !hasReadSide(stage) && 'readable') ||
      (index > 0 && !hasWriteSide(stage) && 'writable');
    if (lack) throw invalidArgValue(`streams[${index}]`, given[index], `must be ${lack}`);
  }
  const [head, tail] = [stages[0], stages[stages.length - 1]];
  const work = new Promise((resolve, reject) =>
    runPipeline(stages, (error) => (error ? reject(error) : resolve(null))),
  );
  return join(
    hasWriteSide(head) ? head : undefined,
    hasReadSide(tail) ? tail : undefined,
    hasReadSide(tail) ? void work.catch(() => {}) : work,
  );
}

/** What is written to either comes out of the other. @param {types.Options} [options] */
function duplexPair(options) {
  /** For each side, the callback of the write that it has yet to read. @type {(types.Callback | undefined)[]} */
  const unread = [];
  /** @type {types.Duplex[]} */
  const sides = [0, 1].map(
    (own) =>
      new Duplex({
        ...options,
        read() {
          const done = unread[own];
          unread[own] = undefined;
          done?.();
        },
        write(chunk, _encoding, done) {
          if (chunk.length === 0) return nextTick(done);
          sides[1 - own].push(chunk);
          unread[1 - own] = done;
        },
        final: (done) => void sides[1 - own].on('end', done).push(null),
      }),
  );
  return sides;
}

module.exports = { compose, duplexFrom, duplexPair };
