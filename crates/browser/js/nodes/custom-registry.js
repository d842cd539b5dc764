'use strict';
// https://html.spec.whatwg.org/#custom-elements-api

const { promiseReject, promiseResolve, withResolvers } = require('#web/intrinsics.js');
const { requireIn } = require('#web/realms.native');
const {
  defineInterface,
  interfaceOf,
  internal,
  isObject,
  requireInternal,
  toSequence,
  typeError,
} = require('#web/webidl.js');
const { TOP_REALM } = require('../base/constants.js');
const hooks = require('../base/hooks.js');
const { domError } = require('../base/idl.js');
const components = require('../tree/components.native');
const { edits } = require('../tree/mutations.js');
const { page } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { HTML, PAGE, nodeArgument, wrap } = require('../tree/wrappers.js');

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} localName
 * @property {Function} Class
 * @property {Record<string, Function | undefined>} callbacks
 * @property {string[]} observed
 * @property {string[]} disabledFeatures
 * @property {boolean} isFormAssociated
 * @property {number[]} underConstruction The construction stack: what `super()` returns, or 0 once it has returned.
 */

/** @type {typeof import('../tree/custom-reactions.js')} */
const reactions = requireIn(TOP_REALM, 'browser/tree/custom-reactions.js');

const CALLBACKS = 'connected disconnected adopted attributeChanged formAssociated formReset formDisabled'.split(' ');
const RESERVED = /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

/** @type {Map<unknown, Definition>} */
const byClass = new Map();
/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();

/** @param {string} name */
const isValidName = (name) => /^[a-z][^A-Z\s/>]*$/.test(name) && name.includes('-') && !RESERVED.test(name);

/** @param {string} name @param {string} member */
const invalidName = (name, member) => domError('SyntaxError', member, `"${name}" is not a valid custom element name`);

/** @param {string} name @param {string} localName @param {any} Class @returns {Definition} */
function readDefinition(name, localName, Class) {
  const member = 'CustomElementRegistry.define';
  const { prototype } = Class;
  if (!isObject(prototype)) throw typeError(member, 'constructor prototype is not an object');
  const callbacks = Object.fromEntries(
    CALLBACKS.map((each) => [`${each}Callback`, Reflect.get(prototype, `${each}Callback`)]),
  );
  const list = (/** @type {Iterable<unknown>} */ given = []) => toSequence(given, member, String);
  const observed = callbacks.attributeChangedCallback ? list(Class.observedAttributes) : [];
  const disabledFeatures = list(Class.disabledFeatures);
  return {
    name,
    localName,
    Class,
    callbacks,
    observed,
    disabledFeatures,
    isFormAssociated: !!Class.formAssociated,
    underConstruction: [],
  };
}

class CustomElementRegistry {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'CustomElementRegistry');
  }

  /** @param {string} name @param {Function} Class @param {{ extends?: string }} [options] */
  define(name, Class, options = undefined) {
    const member = 'CustomElementRegistry.define';
    name = `${name}`;
    if (typeof Class !== 'function') throw typeError(member, "parameter 2 is not of type 'Function'.");
    if (!isValidName(name)) throw invalidName(name, member);
    const used = page.definitions.has(name) ? `the name "${name}"` : byClass.has(Class) && 'this constructor';
    if (used) throw domError('NotSupportedError', member, `${used} has already been used with this registry`);
    const localName = options?.extends === undefined ? name : `${options.extends}`;
    if (
      localName !== name &&
      (localName.includes('-') || hooks.interfaceFor(localName).name === 'HTMLUnknownElement')
    ) {
      throw domError('NotSupportedError', member, `"${localName}" is not a built-in element`);
    }
    const definition = readDefinition(name, localName, Class);
    page.definitions.set(name, definition);
    byClass.set(Class, definition);
    components.defineName(name);
    edits.reactions = reactions;
    reactions.batch(() => {
      reactions.upgradeWithin(PAGE, name);
      awaited.get(name)?.resolve(Class);
    });
    edits.markDirty();
  }

  /** @param {string} name */
  get(name) {
    return page.definitions.get(`${name}`)?.Class;
  }

  /** @param {Function} Class */
  getName(Class) {
    return byClass.get(Class)?.name ?? null;
  }

  /** @param {string} name */
  whenDefined(name) {
    name = `${name}`;
    if (!isValidName(name)) return promiseReject(invalidName(name, 'CustomElementRegistry.whenDefined'));
    if (page.definitions.has(name)) return promiseResolve(page.definitions.get(name)?.Class);
    if (!awaited.has(name)) awaited.set(name, withResolvers());
    return awaited.get(name)?.promise;
  }

  /** @param {object} root */
  upgrade(root) {
    reactions.upgradeWithin(nodeArgument(root, 'CustomElementRegistry.upgrade'));
  }
}
defineInterface(CustomElementRegistry);

/**
 * What `super()` gives a custom element's constructor: https://html.spec.whatwg.org/#html-element-constructors
 * @param {Function} Class
 */
function elementFor(Class) {
  const [definition, builtIn] = [byClass.get(Class), interfaceOf(Object.create(Class.prototype)) ?? 'HTMLElement'];
  if (!definition || hooks.interfaceFor(definition.localName).name !== builtIn)
    throw typeError(builtIn, 'Illegal constructor');
  const { name, localName, underConstruction } = definition;
  let element = underConstruction.at(-1);
  if (element === 0) throw typeError(builtIn, 'This instance is already constructed');
  if (element === undefined) {
    element = tree.createElement(PAGE, HTML, '', localName);
    if (name !== localName) components.setIs(element, name);
    reactions.markCustom(element, definition);
  } else {
    underConstruction[underConstruction.length - 1] = 0;
  }
  return Object.setPrototypeOf(wrap(element), Class.prototype);
}

/**
 * Constructs an element that `createElement` has made, if it has a definition.
 * @param {number} element
 * @returns {number} the element, or an HTMLUnknownElement if its constructor failed
 */
function constructCreated(element) {
  const definition = reactions.definitionOf(element);
  const checkBare = () => {
    const problem = tree.firstChild(element)
      ? 'children'
      : tree.attributeNames(element).length > 0
        ? 'attributes'
        : tree.parent(element) && 'a parent';
    if (problem) throw domError('NotSupportedError', 'Document.createElement', `The result must not have ${problem}`);
  };
  if (!definition || reactions.runConstructor(element, definition, checkBare)) return element;
  const failed = tree.createElement(PAGE, HTML, '', definition.localName);
  reactions.upgraded.set(failed, null);
  Object.setPrototypeOf(wrap(failed), hooks.interfaceFor('unknown').prototype);
  return failed;
}

module.exports = {
  CustomElementRegistry,
  constructCreated,
  customElements: new CustomElementRegistry(internal),
  elementFor,
};
