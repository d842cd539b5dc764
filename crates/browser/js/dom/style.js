'use strict';
// An element's inline style: https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
// The `style` attribute is the only store. Values stay as they were written: they are not checked against their
// property's grammar, and a shorthand is not split into its longhands.

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { setAttribute } = require('./attributes.js');
const { isProperty } = require('./css-properties.js');
const { toText } = require('./idl.js');
const { makeIterable, toIndex } = require('./indexed.js');
const tree = require('./tree.native');

/** @typedef {Map<string, { value: string, priority: string }>} Declarations */

/** @type {WeakMap<object, number>} */
const elementsByStyle = new WeakMap();

/** @param {object} style */
function elementOf(style) {
  const element = elementsByStyle.get(style);
  if (!element) throw new TypeError('Illegal invocation');
  return element;
}

/** @param {string} text */
function parse(text) {
  /** @type {Declarations} */
  const declarations = new Map();
  const parts = tree.parseDeclarations(text);
  for (let i = 0; i < parts.length; i += 3) {
    const [name, value, priority] = [parts[i], parts[i + 1], parts[i + 2]];
    if (!isProperty(name) || (declarations.get(name)?.priority && !priority)) continue;
    declarations.delete(name);
    declarations.set(name, { value, priority });
  }
  return declarations;
}

/** @param {Declarations} declarations */
function serialize(declarations) {
  return Array.from(
    declarations,
    ([name, { value, priority }]) => `${name}: ${value}${priority && ' !important'};`,
  ).join(' ');
}

/** @param {number} element */
function declarationsOf(element) {
  return parse(tree.getAttribute(element, 'style') ?? '');
}

/** @param {unknown} given */
function toPropertyName(given) {
  const name = `${given}`;
  return name.startsWith('--') ? name : name.toLowerCase();
}

/**
 * @param {number} element
 * @param {string} name
 */
function inlineValue(element, name) {
  return declarationsOf(element).get(name)?.value ?? '';
}

/**
 * @param {number} element
 * @param {string} name
 * @param {string} value Empty to remove the declaration.
 * @param {string} priority
 */
function declare(element, name, value, priority) {
  const declarations = declarationsOf(element);
  const before = serialize(declarations);
  if (value === '') {
    declarations.delete(name);
  } else {
    // The second declaration is lost if the value leaves a bracket or a string open, which would swallow its
    // neighbours.
    const [, parsed, ownPriority, nextName] = tree.parseDeclarations(`value: ${value}; next: 0`);
    if (!isProperty(name) || ownPriority !== '' || nextName !== 'next' || value.trimEnd().endsWith(';')) return;
    declarations.set(name, { value: parsed, priority });
  }
  const after = serialize(declarations);
  if (after !== before) setAttribute(element, 'style', after);
}

class CSSStyleDeclaration {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'CSSStyleDeclaration');
  }

  get cssText() {
    return serialize(declarationsOf(elementOf(this)));
  }

  set cssText(text) {
    setAttribute(elementOf(this), 'style', serialize(parse(toText(text))));
  }

  get length() {
    return declarationsOf(elementOf(this)).size;
  }

  /** @param {number} index */
  item(index) {
    return [...declarationsOf(elementOf(this)).keys()][index >>> 0] ?? '';
  }

  /** @param {string} name */
  getPropertyValue(name) {
    return inlineValue(elementOf(this), toPropertyName(name));
  }

  /** @param {string} name */
  getPropertyPriority(name) {
    return declarationsOf(elementOf(this)).get(toPropertyName(name))?.priority ?? '';
  }

  /**
   * @param {string} name
   * @param {string | null} value
   */
  setProperty(name, value, priority = '') {
    priority = toText(priority).toLowerCase();
    if (priority === '' || priority === 'important')
      declare(elementOf(this), toPropertyName(name), toText(value), priority);
  }

  /** @param {string} name */
  removeProperty(name) {
    name = toPropertyName(name);
    const value = inlineValue(elementOf(this), name);
    declare(elementOf(this), name, '', '');
    return value;
  }
}

defineInterface(CSSStyleDeclaration);
makeIterable(CSSStyleDeclaration, false);

/**
 * @param {string | symbol} key Such as `fontSize` or `font-size`.
 * @returns {string | null} the CSS property that it stands for
 */
function propertyFor(key) {
  if (typeof key !== 'string' || key.startsWith('--')) return null;
  const name = key === 'cssFloat' ? 'float' : key.replace(/^webkit|[A-Z]/g, (start) => `-${start.toLowerCase()}`);
  return isProperty(name) ? name : null;
}

/**
 * A proxy stands in for an accessor for each of hundreds of properties.
 * @param {number} element
 */
function inlineStyle(element) {
  const style = new Proxy(new CSSStyleDeclaration(internal), {
    get(target, key, receiver) {
      const name = propertyFor(key);
      if (name) return inlineValue(element, name);
      return toIndex(key) < 0 ? Reflect.get(target, key, receiver) : [...declarationsOf(element).keys()][toIndex(key)];
    },
    set(target, key, value, receiver) {
      const name = propertyFor(key);
      if (!name) return Reflect.set(target, key, value, receiver);
      declare(element, name, toText(value), '');
      return true;
    },
    has: (target, key) => key in target || propertyFor(key) !== null,
  });
  elementsByStyle.set(style, element);
  return style;
}

module.exports = { CSSStyleDeclaration, inlineStyle, inlineValue };
