'use strict';
// `node:worker_threads`. What describes the running thread is read late, since this file may load before it starts.

const { defineLazy } = require('#web/globals.js');
const { uncloneable } = require('#web/structured-clone.js');
const { isObject } = require('#web/webidl.js');
const { codedError } = require('./internal/errors.js');
const { absentFunctions } = require('./modules/absent.js');
const { BroadcastChannel, portsOfChannels } = require('./worker/broadcast.js');
const { identity } = require('./worker/identity.js');
const { MessageChannel, MessagePort, receive, untransferable } = require('./worker/port.js');
const { threadId } = require('./worker/threads.native');
const { SHARE_ENV, Worker } = require('./worker/worker.js');

/** @param {any} given */
function receiveMessageOnPort(given) {
  const port = portsOfChannels.get(given) ?? given;
  if (MessagePort.is(port)) return receive(port);
  throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
}

const threads = {
  BroadcastChannel,
  MessageChannel,
  MessagePort,
  SHARE_ENV,
  Worker,
  isInternalThread: false,
  receiveMessageOnPort,
  /** @param {unknown} key */
  getEnvironmentData: (key) => identity.environmentData.get(key),
  /** @param {unknown} key @param {unknown} [value] */
  setEnvironmentData(key, value) {
    if (value === undefined) identity.environmentData.delete(key);
    else identity.environmentData.set(key, value);
  },
  /** @param {unknown} value */
  markAsUncloneable: (value) => void (isObject(value) && uncloneable.add(value)),
  /** @param {unknown} value */
  markAsUntransferable: (value) => void (isObject(value) && untransferable.add(value)),
  /** @param {unknown} value */
  isMarkedAsUntransferable: (value) => isObject(value) && untransferable.has(value),
  ...absentFunctions('worker_threads', ['moveMessagePortToContext', 'postMessageToThread']),
};
defineLazy(threads, 'threadId', threadId, true);
defineLazy(threads, 'isMainThread', () => threadId() === 0, true);
for (const name of /** @type {const} */ (['parentPort', 'resourceLimits', 'threadName', 'workerData'])) {
  defineLazy(threads, name, () => identity[name], true);
}

module.exports = threads;
