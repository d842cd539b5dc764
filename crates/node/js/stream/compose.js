'use strict';
// Making one duplex of other things: `Duplex.from`, `compose` and `duplexPair`.

const { AbortController } = require('#web/abort.js');
const { withResolvers } = require('#web/intrinsics.js');
const { invalidArgType, invalidArgValue, missingArgs } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { adapt } = require('./adapters.js');
const { Duplex } = require('./duplex.js');
const errors = require('./errors.js');
const { finished } = require('./finished.js');
const { readableFrom } = require('./from.js');
const { badReturnValue, isIterable, runPipeline } = require('./pipeline.js');
const { Readable } = require('./readable.js');
const { destroyAny, hasReadSide, hasWriteSide, isReadable, isStream, isWritable } = require('./status.js');

/** @import * as types from './types.js' */

/**
 * What is written goes to `head`, and what is read comes from `tail`.
 * @param {types.Writable | undefined} head @param {types.Readable | undefined} tail
 * @param {(callback: types.Callback) => void} [awaitPipeline] Waits for the pipeline from `head` to `tail`.
 */
function join(head, tail, awaitPipeline) {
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
      const finish = () => (awaitPipeline && !tail ? awaitPipeline((error) => error || done()) : done());
      if (head) finished(head.end(), { readable: false }, (error) => error || finish());
    },
    read: () => void tail?.resume(),
    destroy(error, done) {
      for (const part of [head, tail]) if (part) destroyAny(part, error);
      // A stage that has left input unread fails the pipeline only now.
      if (awaitPipeline) awaitPipeline((failure) => done(error || failure));
      else done(error);
    },
  });
  /** @type {types.Callback} */
  const fail = (error) => void (error && duplex.destroy(error));
  if (head) finished(head, { readable: false }, fail);
  if (tail) finished(tail, { writable: false }, fail);
  tail?.pause().on('data', (chunk) => duplex.push(chunk) || tail.pause());
  tail?.on('end', () => duplex.push(null));
  awaitPipeline?.(fail);
  return duplex;
}

/**
 * Hands what is written to an iterator, a chunk at a time. It is no stream, so a reader that leaves early, or throws,
 * destroys nothing: what that reader then gives or throws is the outcome.
 */
function writesAsIterator() {
  const controller = new AbortController();
  /** @type {PromiseWithResolvers<{ chunk?: unknown, isEnd?: boolean, done: () => void }>} */
  let next = withResolvers();
  async function* read() {
    for (;;) {
      const { chunk, isEnd, done } = await next.promise;
      nextTick(done);
      if (isEnd) return;
      if (controller.signal.aborted) throw errors.aborted(controller.signal);
      next = withResolvers();
      yield chunk;
    }
  }
  const members = {
    objectMode: true,
    /** @param {unknown} chunk @param {string} _encoding @param {() => void} done */
    write: (chunk, _encoding, done) => next.resolve({ chunk, done }),
    /** @param {() => void} done */
    final: (done) => next.resolve({ isEnd: true, done }),
    /** @param {types.Failure | null} error @param {types.Callback} done */
    destroy(error, done) {
      controller.abort(error);
      next.resolve({ isEnd: true, done() {} });
      done(error);
    },
  };
  return { input: read(), signal: controller.signal, members };
}

/** @param {Function} stage It is given what is written, and gives what is read or a promise. @returns {types.Duplex} */
function fromFunction(stage) {
  const { input, signal, members } = writesAsIterator();
  const output = stage(input, { signal });
  if (isStream(output) && hasReadSide(output) && hasWriteSide(output)) return /** @type {types.Duplex} */ (output);
  if (isIterable(output)) return /** @type {types.Duplex} */ (readableFrom(output, members, Duplex));
  if (typeof output?.then !== 'function')
    throw badReturnValue('Iterable, AsyncIterable or AsyncFunction', 'body', output);
  let isEnding = false;
  const work = output.then(
    (/** @type {unknown} */ value) => {
      if (value != null) throw badReturnValue('nully', 'body', value);
      // Nobody is left to take what is written.
      if (!isEnding) destroyAny(duplex);
    },
    (/** @type {types.Failure} */ error) => destroyAny(duplex, error),
  );
  const duplex = new Duplex({
    ...members,
    readable: false,
    final(done) {
      isEnding = true;
      const report = (/** @type {types.Failure | undefined} */ error) => nextTick(done, error ?? null);
      members.final(() => work.then(report, report));
    },
  });
  return duplex;
}

/** @param {any} given @returns {types.Duplex} */
function duplexFrom(given) {
  const isPair = !isStream(given) && (given?.readable || given?.writable) && !(given.readable && given.writable);
  const body = isPair ? given : adapt(given);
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
  if (typeof body?.then === 'function') {
    // A rejection is the stream's error, however late the stream is read.
    body.then(undefined, () => {});
    return join(undefined, Readable.from(valueOf(body)));
  }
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
      (index < stages.length - 1 && !isReadable(stage) && 'readable') ||
      (index > 0 && !isWritable(stage) && 'writable');
    if (lack) throw invalidArgValue(`streams[${index}]`, given[index], `must be ${lack}`);
  }
  const [head, tail] = [stages[0], stages[stages.length - 1]];
  /** @type {types.Callback[]} */
  const waiting = [];
  /** Null after a clean end, and undefined before any. @type {types.Failure | null | undefined} */
  let outcome;
  runPipeline(stages, (error) => {
    outcome = error ?? null;
    for (const callback of waiting) callback(outcome);
  });
  /** @param {types.Callback} callback */
  const awaitPipeline = (callback) => void (outcome === undefined ? waiting.push(callback) : callback(outcome));
  return join(hasWriteSide(head) ? head : undefined, hasReadSide(tail) ? tail : undefined, awaitPipeline);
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
