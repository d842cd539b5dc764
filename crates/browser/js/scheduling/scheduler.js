'use strict';
// https://wicg.github.io/scheduling-apis/#sec-scheduler

const { onAbort, toAbortSignal } = require('#web/abort.js');
const { getContextData, invoke, setContextData } = require('#web/runtime.native');
const { defineInterface, internal, requireInternal, toDictionary, typeError } = require('#web/webidl.js');
const { requireCallback } = require('../base/idl.js');
const native = require('../tasks.native');
const { TaskSignal, onPriorityChange, toPriority } = require('./task-signal.js');

/**
 * @import { Priority, TaskSource } from '../tasks.native'
 * @typedef {InstanceType<typeof import('#web/abort.js').AbortSignal>} Signal
 *
 * @typedef {object} SchedulingState What `yield` inherits from a posted task. It follows promises as context data.
 * @property {Signal} [signal]
 * @property {Priority | InstanceType<typeof TaskSignal>} priority
 */

/**
 * Queues a task that follows its signal until it runs.
 * @param {SchedulingState} scheduling
 * @param {{ delay?: number, isContinuation?: boolean }} options
 * @param {() => void} run
 * @param {(reason: unknown) => void} reject
 */
function schedule({ signal, priority }, { delay = 0, isContinuation = false }, run, reject) {
  if (signal?.aborted) return reject(signal.reason);
  /** @type {(priority: Priority) => TaskSource} */
  const sourceFor = (name) => (isContinuation ? `${name} continuation` : name);
  const task = () => {
    stopMoving?.();
    run();
    // Not before `run`, because an abort from inside the callback still rejects the promise.
    stopAborting?.();
  };
  const source = sourceFor(typeof priority === 'string' ? priority : priority.priority);
  const id = delay > 0 ? native.delayTask(source, task, delay) : native.queueTask(source, task);
  const [transfer, cancel] =
    delay > 0 ? [native.transferTimer, native.cancelTimer] : [native.transferTask, native.cancelTask];

  const stopMoving =
    typeof priority === 'string' ? undefined : onPriorityChange(priority, (name) => transfer(id, sourceFor(name)));
  const stopAborting =
    signal &&
    onAbort(signal, () => {
      stopMoving?.();
      cancel(id);
      reject(signal.reason);
    });
}

class Scheduler {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'Scheduler');
  }

  /**
   * @param {() => unknown} callback
   * @param {{ delay?: number, priority?: Priority, signal?: Signal }} [options]
   */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      const member = 'Scheduler.postTask';
      requireCallback(callback, member);
      const given = toDictionary(options, member);
      const delay = Math.trunc(given.delay ?? 0);
      if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
        throw typeError(member, "Value is outside the 'unsigned long long' value range.");
      }
      const signal = given.signal === undefined ? undefined : toAbortSignal(given.signal, member);
      const implied = signal instanceof TaskSignal ? signal : 'user-visible';
      /** @type {SchedulingState} */
      const scheduling = {
        signal,
        priority: given.priority === undefined ? implied : toPriority(given.priority, member),
      };

      const settle = () => {
        setContextData(scheduling);
        try {
          resolve(callback());
        } catch (error) {
          reject(error);
        }
        setContextData(undefined);
      };
      schedule(scheduling, { delay }, () => invoke(settle, undefined, []), reject);
    });
  }

  yield() {
    return new Promise((resolve, reject) => {
      const scheduling = getContextData() ?? { priority: 'user-visible' };
      schedule(scheduling, { isContinuation: true }, () => resolve(undefined), reject);
    });
  }
}

defineInterface(Scheduler);

module.exports = { Scheduler, scheduler: new Scheduler(internal) };
