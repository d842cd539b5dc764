'use strict';
// https://dom.spec.whatwg.org/#mutation-observers

const { invoke, queueMicrotask } = require('#web/runtime.native');
const { defineInterface, internal, requireInternal, toDictionary, toSequence, typeError } = require('#web/webidl.js');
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
 * @typedef {object} Watcher What lies behind a MutationObserver.
 * @property {MutationObserver} observer
 * @property {Function} callback
 * @property {number} age Observers are told in the order in which they were made.
 * @property {MutationRecord[]} records
 * @property {Set<number>} nodes Where it is registered.
 * @property {number[]} transientNodes
 *
 * @typedef {object} Registration
 * @property {Watcher} watcher
 * @property {Options} options
 * @property {boolean} transient It follows a removed subtree, until the next delivery.
 */

/** @type {Map<number, Registration[]>} By node. */
const registrations = shared('registrations', () => new Map());
/** @type {Set<Watcher | number>} Observers and slots. While there is one, the delivering microtask is queued. */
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
  /** @type {Watcher} */
  #watcher;

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') throw typeError('MutationObserver', "parameter 1 is not of type 'Function'.");
    this.#watcher = {
      observer: this,
      callback,
      age: made.count++,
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
    const watcher = this.#watcher;
    const present = registrations.get(node)?.find((each) => each.watcher === watcher && !each.transient);
    if (present) {
      for (const each of watcher.transientNodes)
        unregister(each, (other) => other.transient && other.options === present.options);
      present.options = options;
    } else {
      register(node, { watcher, options, transient: false });
      watcher.nodes.add(node);
    }
    edits.observers = module.exports;
  }

  disconnect() {
    const watcher = this.#watcher;
    for (const node of [...watcher.nodes, ...watcher.transientNodes])
      unregister(node, (each) => each.watcher === watcher);
    watcher.nodes.clear();
    watcher.records = [];
  }

  takeRecords() {
    return this.#watcher.records.splice(0);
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
  const names = attributeFilter && toSequence(attributeFilter, member).map((name) => `${name}`);
  return {
    childList,
    attributes,
    characterData,
    subtree,
    attributeOldValue,
    characterDataOldValue,
    attributeFilter: names,
  };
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
function covering(node) {
  if (registrations.size === 0) return [];
  return tree
    .lineage(node)
    .flatMap((each) => registrations.get(each)?.filter(({ options }) => each === node || options.subtree) ?? []);
}

/** @param {Mutation} mutation */
function queueRecord(mutation) {
  const { type, name = '', namespace, oldValue = null } = mutation;
  /** @type {Map<Watcher, string | null>} */
  const interested = new Map();
  for (const { watcher, options } of covering(mutation.target)) {
    const filter = type === 'attributes' && options.attributeFilter;
    if (!options[type] || (filter && (namespace || !filter.includes(name)))) continue;
    const wantsOldValue = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
    interested.set(watcher, wantsOldValue ? oldValue : (interested.get(watcher) ?? null));
  }
  for (const [watcher, shownValue] of interested) {
    watcher.records.push(new MutationRecord(internal, mutation, shownValue));
    schedule(watcher);
  }
}

/** @param {Watcher | number} watcher Or a slot. */
function schedule(watcher) {
  if (pending.size === 0) queueMicrotask(notifyMutationObservers);
  pending.add(watcher);
}

function notifyMutationObservers() {
  const slots = [...pending].filter((each) => typeof each === 'number');
  const watchers = [...pending].filter((each) => typeof each !== 'number').sort((a, b) => a.age - b.age);
  pending.clear();
  for (const watcher of watchers) {
    const records = watcher.records.splice(0);
    for (const node of watcher.transientNodes.splice(0))
      unregister(node, (each) => each.watcher === watcher && each.transient);
    if (records.length > 0) invoke(watcher.callback, watcher.observer, [records, watcher.observer]);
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
  for (const { watcher, options } of removed.length > 0 ? covering(target) : []) {
    if (!options.subtree) continue;
    for (const node of removed) {
      register(node, { watcher, options, transient: true });
      watcher.transientNodes.push(node);
    }
    schedule(watcher);
  }
  queueRecord({ type: 'childList', target, added, removed, previous, next });
}

/**
 * @param {number} target
 * @param {string} namespace
 * @param {string} name
 * @param {string | null} oldValue
 */
function attributeChanged(target, namespace, name, oldValue) {
  queueRecord({ type: 'attributes', target, namespace, name, oldValue });
}

/**
 * @param {number} target
 * @param {string} oldValue
 */
function dataChanged(target, oldValue) {
  queueRecord({ type: 'characterData', target, oldValue });
}

/** @param {number[]} slots */
const signalSlots = (slots) => slots.forEach(schedule);

module.exports = { MutationObserver, MutationRecord, attributeChanged, childrenChanged, dataChanged, signalSlots };
