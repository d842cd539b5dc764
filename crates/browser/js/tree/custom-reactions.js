'use strict';
// The callbacks of custom elements wait until the DOM call that caused them is done:
// https://html.spec.whatwg.org/#custom-element-reactions
// All windows use the top window's copy of this file, so that they share one queue.

const { construct } = require('#web/intrinsics.js');
const { invoke } = require('#web/runtime.native');
const components = require('./components.native');
const { pageOf } = require('./page.js');
const state = require('./state.native');
const tree = require('./tree.native');
const { nodeTable, wrap, wrapOrNull } = require('./wrappers.js');

/** @import { Definition } from '../nodes/custom-registry.js' */

/** @type {Map<number, Definition | null>} Null while the constructor runs, and if it has failed. */
const upgraded = nodeTable();
/** @type {Map<number, (() => void)[]>} */
const reactionQueues = new Map();
/** @type {Map<number, [form: number, isDisabled: boolean]>} What each form-associated element's callbacks last got. */
const formStates = new Map();
/** @type {number[] | null} The elements that have got a reaction during the running DOM call. */
let elementQueue = null;

/**
 * Runs the reactions that `work` causes once it is done, or once the batch around it is.
 * @template T
 * @param {() => T} work
 */
function batch(work) {
  if (elementQueue) return work();
  /** @type {number[]} */
  const own = (elementQueue = []);
  try {
    return work();
  } finally {
    if (formStates.size > 0) enqueueFormCallbacks();
    elementQueue = null;
    for (const element of own) {
      for (let reaction; (reaction = reactionQueues.get(element)?.shift());) reaction();
      reactionQueues.delete(element);
    }
  }
}

/**
 * Runs `work` outside the current batch, so that the DOM calls that it makes run their own reactions at once.
 * @param {() => void} work
 */
function outsideReactions(work) {
  const outer = elementQueue;
  elementQueue = null;
  try {
    work();
  } finally {
    elementQueue = outer;
  }
}

/** @param {number} element @param {() => void} reaction */
function enqueue(element, reaction) {
  batch(() => {
    if (!reactionQueues.has(element)) reactionQueues.set(element, []);
    reactionQueues.get(element)?.push(reaction);
    elementQueue?.push(element);
  });
}

/** @param {number} element @param {string} name @param {unknown[]} args */
function enqueueCallback(element, name, args = []) {
  const callback = upgraded.get(element)?.callbacks[name];
  if (callback) enqueue(element, () => invoke(callback, wrap(element), args));
}

/** @param {number} element */
function definitionOf(element) {
  const definition = pageOf(element)?.definitions.get(components.customName(element) ?? '');
  return definition?.localName === tree.kindOf(element) ? definition : undefined;
}

/** @param {number} element */
function enqueueAttributeCallbacks(element) {
  for (const index of tree.attributeNames(element).keys()) {
    const [namespace, , name, value] = tree.attributeAt(element, index);
    attributeChanged(element, namespace, name, null, value);
  }
}

/** @param {number} element @param {Definition} definition */
function markCustom(element, definition) {
  upgraded.set(element, definition);
  components.markUpgraded(element, definition.isFormAssociated);
  if (definition.isFormAssociated) formStates.set(element, [0, false]);
}

/**
 * Runs the constructor on an element that exists. Reports a failure.
 * @param {number} element @param {Definition} definition @param {() => void} [check]
 */
function runConstructor(element, definition, check) {
  definition.underConstruction.push(element);
  const attempt = () => {
    if (construct(definition.Class, []) !== wrap(element))
      throw new TypeError('custom element constructors must call super() first and must not return a different object');
    check?.();
    markCustom(element, definition);
    return true;
  };
  upgraded.set(element, null);
  const succeeded = invoke(attempt, undefined, []) === true;
  definition.underConstruction.pop();
  return succeeded;
}

/** @param {number} element */
function upgrade(element) {
  const definition = definitionOf(element);
  if (!definition || upgraded.has(element)) return;
  batch(() => {
    upgraded.set(element, definition);
    enqueueAttributeCallbacks(element);
    if (tree.isConnected(element)) enqueueCallback(element, 'connectedCallback');
    // The constructor's changes to its own element cause no callbacks, and must not run the queued ones early.
    const callbacks = reactionQueues.get(element)?.splice(0) ?? [];
    outsideReactions(() => runConstructor(element, definition));
    if (upgraded.get(element)) for (const reaction of callbacks) enqueue(element, reaction);
  });
}

/** @param {number} root @param {string} [name] Limits the upgrades to the definition of this name. */
function upgradeWithin(root, name = undefined) {
  batch(() => {
    for (const element of components.withDefinitions(root, name))
      if (!upgraded.has(element)) enqueue(element, () => upgrade(element));
  });
}

/** @param {number} root It has just been connected. */
function connected(root) {
  for (const element of components.withDefinitions(root)) {
    if (upgraded.has(element)) enqueueCallback(element, 'connectedCallback');
    else enqueue(element, () => upgrade(element));
  }
}

/** @param {number} root */
function disconnected(root) {
  for (const element of components.withDefinitions(root)) enqueueCallback(element, 'disconnectedCallback');
}

/** @param {number} root @param {number} from @param {number} to */
function adopted(root, from, to) {
  for (const element of components.withDefinitions(root))
    enqueueCallback(element, 'adoptedCallback', [wrap(from), wrap(to)]);
}

/** @type {(element: number, namespace: string, name: string, former: string | null, value: string | null) => void} */
function attributeChanged(element, namespace, name, former, value) {
  if (upgraded.get(element)?.observed.includes(name))
    enqueueCallback(element, 'attributeChangedCallback', [name, former, value, namespace || null]);
}

function enqueueFormCallbacks() {
  for (const [element, [formerForm, wasDisabled]] of formStates) {
    const [form, isDisabled] = [state.formOwner(element), state.isDisabled(element)];
    formStates.set(element, [form, isDisabled]);
    if (form !== formerForm) enqueueCallback(element, 'formAssociatedCallback', [wrapOrNull(form)]);
    if (isDisabled !== wasDisabled) enqueueCallback(element, 'formDisabledCallback', [isDisabled]);
  }
}

/**
 * The standard runs the constructor before the element has attributes or a parent, so both are taken away meanwhile.
 * @param {number} element The parser has just inserted it, with its attributes.
 */
function constructParsed(element) {
  const definition = definitionOf(element);
  if (!definition || upgraded.has(element)) return;
  const [parent, next] = [tree.parent(element), tree.nextSibling(element)];
  const attributes = tree.attributeNames(element).map((_, index) => tree.attributeAt(element, index));
  wrap(element);
  tree.remove(element);
  attributes.forEach(() => tree.removeAttributeAt(element, 0));
  runConstructor(element, definition);
  for (const attribute of attributes) tree.setAttribute(element, ...attribute);
  batch(() => enqueueAttributeCallbacks(element));
  if (tree.parent(element) || tree.placementProblem(parent, element, 'before', next)) return;
  tree.insert(parent, element, next);
  require('./mutations.js').finishMutation(true);
  batch(() => connected(element));
}

module.exports = {
  adopted,
  outsideReactions,
  attributeChanged,
  batch,
  connected,
  constructParsed,
  definitionOf,
  disconnected,
  enqueueCallback,
  markCustom,
  runConstructor,
  upgradeWithin,
  upgraded,
};
