'use strict';
// https://dom.spec.whatwg.org/#mutation-observers

const { invoke, queueMicrotask } = require('#web/runtime.native');
const { defineInterface, internal, requireInternal, toDictionary, toSequence, typeError } = require('#web/webidl.js');
const { requireCallback } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { staticNodes } = require('./lists.js');
const { edits } = require('./mutations.js');
const { fireAt } = require('./page.js');
const tree = require('./tree.native');
const { nodeArgument, wrap, wrapOrNull } = require('./wrappers.js');

/**
 * @typedef {object} Options
 * @property {boolean} [childList]
 * @property {boolean} [attributes]
 * @property {boolean} [characterData]
 * @property {boolean} [subtree]
 * @property {boolean} [attributeOldValue]
 * @property {boolean} [characterDataOldValue]
 * @property {string[]} [attributeFilter]
 *
 * @typedef {object} Mutation
 * @property {'childList' | 'attributes' | 'characterData'} type
 * @property {number} target
 * @property {number[]} [added]
 * @property {number[]} [removed]
 * @property {number} [previous]
 * @property {number} [next]
 * @property {string} [name]
 * @property {string} [namespace]
 * @property {string | null} [oldValue]
 *
 * @typedef {object} ObserverState The internal state of a MutationObserver.
 * @property {MutationObserver} observer
 * @property {Function} callback
 * @property {number} serial Observers are notified in the order in which they were made.
 * @property {MutationRecord[]} records
 * @property {Set<number>} nodes The nodes that it observes.
 * @property {number[]} transientNodes
 *
 * @typedef {object} Registration
 * @property {ObserverState} state
 * @property {Options} options
 * @property {boolean} transient It observes a removed subtree, until observers are next notified.
 */

/** @type {Map<number, Registration[]>} By node. */
const registrations = shared('registrations', () => new Map());
/** @type {Set<ObserverState | number>} The observers and slots to notify. While there are any, a microtask is queued. */
const pending = shared('pending observers', () => new Set());
const made = shared('observers made', () => ({ count: 0 }));

class MutationRecord {
  #mutation;
  #oldValue;
  /** @type {object | undefined} */
  #added;
  /** @type {object | undefined} */
  #removed;

  /**
   * @param {symbol} key
   * @param {Mutation} mutation
   * @param {string | null} oldValue
   */
  constructor(key, mutation, oldValue) {
    requireInternal(key, 'MutationRecord');
    this.#mutation = mutation;
    this.#oldValue = oldValue;
  }

  get type() {
    return this.#mutation.type;
  }

  get target() {
    return wrap(this.#mutation.target);
  }

  get addedNodes() {
    return (this.#added ??= staticNodes(this.#mutation.added ?? []));
  }

  get removedNodes() {
    return (this.#removed ??= staticNodes(this.#mutation.removed ?? []));
  }

  get previousSibling() {
    return wrapOrNull(this.#mutation.previous ?? 0);
  }

  get nextSibling() {
    return wrapOrNull(this.#mutation.next ?? 0);
  }

  get attributeName() {
    return this.#mutation.name ?? null;
  }

  get attributeNamespace() {
    return this.#mutation.namespace || null;
  }

  get oldValue() {
    return this.#oldValue;
  }
}

class MutationObserver {
  /** @type {ObserverState} */
  #state;

  /** @param {Function} callback */
  constructor(callback) {
    requireCallback(callback, 'MutationObserver');
    this.#state = {
      observer: this,
      callback,
      serial: made.count++,
      records: [],
      nodes: new Set(),
      transientNodes: [],
    };
  }

  /**
   * @param {object} target
   * @param {Options} [init]
   */
  observe(target, init = undefined) {
    const node = nodeArgument(target, 'MutationObserver.observe');
    const options = toOptions(init);
    const state = this.#state;
    const present = registrations.get(node)?.find((each) => each.state === state && !each.transient);
    if (present) {
      for (const each of state.transientNodes)
        unregister(each, (other) => other.transient && other.options === present.options);
      present.options = options;
    } else {
      register(node, { state, options, transient: false });
      state.nodes.add(node);
    }
    edits.observers = module.exports;
  }

  disconnect() {
    const state = this.#state;
    for (const node of [...state.nodes, ...state.transientNodes]) unregister(node, (each) => each.state === state);
    state.nodes.clear();
    state.records = [];
  }

  takeRecords() {
    return this.#state.records.splice(0);
  }
}

defineInterface(MutationRecord);
defineInterface(MutationObserver);

/**
 * @param {Options | undefined} init
 * @returns {Options}
 */
function toOptions(init) {
  const member = 'MutationObserver.observe';
  const given = toDictionary(init, member);
  const { attributeFilter, attributeOldValue, characterDataOldValue, childList, subtree } = given;
  const {
    attributes = attributeOldValue !== undefined || attributeFilter !== undefined,
    characterData = characterDataOldValue !== undefined,
  } = given;
  /** @param {string} rule */
  const broken = (rule) => typeError(member, `The options object ${rule}.`);
  if (attributeOldValue && !attributes)
    throw broken("may only set 'attributeOldValue' to true when 'attributes' is true or not present");
  if (attributeFilter && !attributes)
    throw broken("may only set 'attributeFilter' when 'attributes' is true or not present");
  if (characterDataOldValue && !characterData) {
    throw broken("may only set 'characterDataOldValue' to true when 'characterData' is true or not present");
  }
  if (!childList && !attributes && !characterData) {
    throw broken("must set at least one of 'attributes', 'characterData', or 'childList' to true");
  }
  const flags = { childList, attributes, characterData, subtree, attributeOldValue, characterDataOldValue };
  return { ...flags, attributeFilter: attributeFilter && toSequence(attributeFilter, member).map((name) => `${name}`) };
}

/**
 * @param {number} node
 * @param {Registration} registration
 */
function register(node, registration) {
  registrations.set(node, [...(registrations.get(node) ?? []), registration]);
}

/**
 * @param {number} node
 * @param {(registration: Registration) => boolean} isOver
 */
function unregister(node, isOver) {
  const kept = registrations.get(node)?.filter((each) => !isOver(each));
  if (kept?.length) registrations.set(node, kept);
  else registrations.delete(node);
}

/**
 * The registrations that cover a node: its own, and those of ancestors that watch their subtree.
 * @param {number} node
 */
function registrationsFor(node) {
  if (registrations.size === 0) return [];
  return tree
    .inclusiveAncestors(node)
    .flatMap((each) => registrations.get(each)?.filter(({ options }) => each === node || options.subtree) ?? []);
}

/** @param {Mutation} mutation */
function queueRecord(mutation) {
  const { type, name = '', namespace, oldValue = null } = mutation;
  /** @type {Map<ObserverState, string | null>} */
  const interested = new Map();
  for (const { state, options } of registrationsFor(mutation.target)) {
    const filter = type === 'attributes' && options.attributeFilter;
    if (!options[type] || (filter && (namespace || !filter.includes(name)))) continue;
    const wantsOldValue = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
    interested.set(state, wantsOldValue ? oldValue : (interested.get(state) ?? null));
  }
  for (const [state, recordedValue] of interested) {
    state.records.push(new MutationRecord(internal, mutation, recordedValue));
    schedule(state);
  }
}

/** @param {ObserverState | number} state Or a slot. */
function schedule(state) {
  if (pending.size === 0) queueMicrotask(notifyMutationObservers);
  pending.add(state);
}

function notifyMutationObservers() {
  const slots = [...pending].filter((each) => typeof each === 'number');
  const states = [...pending].filter((each) => typeof each !== 'number').sort((a, b) => a.serial - b.serial);
  pending.clear();
  for (const state of states) {
    const records = state.records.splice(0);
    for (const node of state.transientNodes.splice(0))
      unregister(node, (each) => each.state === state && each.transient);
    if (records.length > 0) invoke(state.callback, state.observer, [records, state.observer]);
  }
  for (const slot of slots) fireAt(slot, 'slotchange', { bubbles: true });
}

/**
 * @param {number} target
 * @param {number[]} added
 * @param {number[]} removed
 * @param {number} previous
 * @param {number} next
 */
function childrenChanged(target, added, removed, previous, next) {
  for (const { state, options } of removed.length > 0 ? registrationsFor(target) : []) {
    if (!options.subtree) continue;
    for (const node of removed) {
      register(node, { state, options, transient: true });
      state.transientNodes.push(node);
    }
    schedule(state);
  }
  queueRecord({ type: 'childList', target, added, removed, previous, next });
}

/** @param {number[]} slots */
const signalSlots = (slots) => slots.forEach(schedule);

module.exports = { MutationObserver, MutationRecord, childrenChanged, queueRecord, signalSlots };
