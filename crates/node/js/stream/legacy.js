'use strict';

// The oldest kind of stream: an emitter of 'data' and 'end' with no buffer, for which `pause` is only advice.

const { Readable } = require('./readable.js');
const { destroyAny } = require('./status.js');
const { Subscriptions } = require('./subscriptions.js');
const { LIFECYCLE } = require('./state.js');

/** @import * as types from './types.js' */

/** @param {types.AnyStream} source @param {types.Destination} destination @param {boolean} end */
function pipeLegacy(source, destination, end) {
  const subscriptions = new Subscriptions();
  const detach = () => subscriptions.cancel();
  subscriptions.add(
    source,
    'data',
    (chunk) => destination.writable && destination.write(chunk) === false && source.pause?.(),
  );
  subscriptions.add(destination, 'drain', () => source.readable && source.resume?.());
  if (end && !destination._isStdio) {
    let isOver = false;
    for (const [name, method] of /** @type {const} */ ([
      ['end', 'end'],
      ['close', 'destroy'],
    ])) {
      subscriptions.add(source, name, () => {
        if (isOver) return;
        isOver = true;
        destination[method]?.();
      });
    }
  }
  for (const stream of [source, destination]) {
    /** @param {unknown} error */
    const onError = (error) => {
      detach();
      if (stream.listenerCount?.('error') === 0) stream.emit('error', error);
    };
    subscriptions.add(stream, 'error', onError, 'prependListener');
  }
  subscriptions.add(source, 'end', detach);
  subscriptions.add(source, 'close', detach);
  subscriptions.add(destination, 'close', detach);
  destination.emit('pipe', source);
}

/** @param {types.Readable} readable @param {types.AnyStream} legacy */
function feedFromLegacy(readable, legacy) {
  let isPaused = false;
  legacy.on('data', (chunk) => {
    if (readable.push(chunk) || !legacy.pause) return;
    isPaused = true;
    legacy.pause();
  });
  legacy.on('end', () => readable.push(null));
  legacy.on('error', (error) => readable._readableState[LIFECYCLE].fail(error));
  for (const name of ['close', 'destroy']) legacy.on(name, () => readable.destroy());
  readable._read = () => {
    if (!isPaused) return;
    isPaused = false;
    legacy.resume?.();
  };
  for (const [name, method] of Object.entries(legacy)) {
    if (typeof method === 'function' && Reflect.get(readable, name) === undefined)
      Reflect.set(readable, name, method.bind(legacy));
  }
}

/** @param {types.AnyStream & { objectMode?: boolean }} legacy @param {types.Options} [options] */
function readableFromLegacy(legacy, options) {
  return new Readable({
    objectMode: legacy.readableObjectMode ?? legacy.objectMode ?? true,
    ...options,
    destroy(error, callback) {
      destroyAny(legacy, error);
      callback(error);
    },
  }).wrap(legacy);
}

module.exports = { pipeLegacy, feedFromLegacy, readableFromLegacy };
