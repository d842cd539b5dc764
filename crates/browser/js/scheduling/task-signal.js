'use strict';
// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks

const { AbortController, AbortSignal, follow, replaceSignal, toAbortSignal } = require('#web/abort.js');
const { Event, defineEventHandlers, fire } = require('#web/events.js');
const { defineInterface, internal, isObject, toDictionary, toSequence } = require('#web/webidl.js');
const { domError, toKeyword } = require('../base/idl.js');

/**
 * @import { Priority } from '../tasks.native'
 *
 * @typedef {object} PriorityState
 * @property {Priority} priority
 * @property {boolean} isChanging
 * @property {Set<(priority: Priority) => void>} priorityChangeSteps One for each waiting task that has this signal's priority.
 * @property {TaskSignal[]} dependents
 */

/**
 * @param {unknown} value
 * @param {string} member
 * @returns {Priority}
 */
function toPriority(value, member) {
  return /** @type {Priority} */ (
    toKeyword(value, ['user-blocking', 'user-visible', 'background'], 'TaskPriority', member)
  );
}

class TaskPriorityChangeEvent extends Event {
  #previousPriority;

  /**
   * @param {string} type
   * @param {import('#web/event.js').EventInit & { previousPriority: Priority }} init
   */
  constructor(type, init) {
    super(type, init);
    this.#previousPriority = toPriority(init?.previousPriority, 'TaskPriorityChangeEvent');
  }

  get previousPriority() {
    return this.#previousPriority;
  }
}

defineInterface(TaskPriorityChangeEvent);

/** @type {(signal: TaskSignal) => PriorityState} */
let stateOf;

class TaskSignal extends AbortSignal {
  /** @type {PriorityState} */
  #state = { priority: 'user-visible', isChanging: false, priorityChangeSteps: new Set(), dependents: [] };

  static {
    stateOf = (signal) => signal.#state;
  }

  get priority() {
    return this.#state.priority;
  }

  /**
   * @param {Iterable<InstanceType<typeof AbortSignal>>} signals
   * @param {{ priority?: Priority | TaskSignal }} [init]
   */
  static any(signals, init = undefined) {
    const member = 'TaskSignal.any';
    const sources = toSequence(signals, member).map((signal) => toAbortSignal(signal, member));
    const { priority = 'user-visible' } = toDictionary(init, member);
    const signal = follow(new TaskSignal(internal), sources);
    if (isObject(priority) && #state in priority) {
      signal.#state.priority = priority.#state.priority;
      priority.#state.dependents.push(signal);
    } else {
      signal.#state.priority = toPriority(priority, member);
    }
    return signal;
  }
}

defineInterface(TaskSignal);
defineEventHandlers(TaskSignal.prototype, ['prioritychange']);

/**
 * @param {TaskSignal} signal
 * @param {Priority} priority
 */
function changePriority(signal, priority) {
  const state = stateOf(signal);
  if (state.isChanging) {
    const problem = 'Cannot change priority when a prioritychange event is being dispatched.';
    throw domError('NotAllowedError', 'TaskController.setPriority', problem);
  }
  const previousPriority = state.priority;
  if (priority === previousPriority) return;
  state.priority = priority;
  state.isChanging = true;
  for (const move of state.priorityChangeSteps) move(priority);
  fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  for (const dependent of state.dependents) changePriority(dependent, priority);
  state.isChanging = false;
}

class TaskController extends AbortController {
  #signal = new TaskSignal(internal);

  /** @param {{ priority?: Priority }} [init] */
  constructor(init = undefined) {
    super();
    const { priority = 'user-visible' } = toDictionary(init, 'TaskController');
    stateOf(this.#signal).priority = toPriority(priority, 'TaskController');
    replaceSignal(this, this.#signal);
  }

  /** @param {Priority} priority */
  setPriority(priority) {
    changePriority(this.#signal, toPriority(priority, 'TaskController.setPriority'));
  }
}

defineInterface(TaskController);

/**
 * @param {TaskSignal} signal
 * @param {(priority: Priority) => void} move Runs ahead of the signal's listeners.
 * @returns {() => void} removes the callback
 */
function onPriorityChange(signal, move) {
  const { priorityChangeSteps } = stateOf(signal);
  priorityChangeSteps.add(move);
  return () => void priorityChangeSteps.delete(move);
}

module.exports = { TaskController, TaskPriorityChangeEvent, TaskSignal, onPriorityChange, toPriority };
