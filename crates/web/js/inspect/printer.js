'use strict';
// Walks a value and prints it, keeping track of depth, indentation and cycles.

const { formatPrimitive, isPrimitive } = require('./format.js');
const { apply } = require('../intrinsics.js');
const host = require('../host.js');
const { kindOf, proxyDetails } = require('../values.native');
const { layOut } = require('./layout.js');
const { Name, findClassPrototype, isLanguagePrototype, ownConstructor, tagOf } = require('./naming.js');
const { shapeOf } = require('./shapes.js');
const { counted, displayWidth, escapeWithQuotes, indentFollowingLines, quote } = require('./text.js');

/** @typedef {import('./index.js').Settings & { stylize: import('./index.js').Stylize }} Settings */
/** @typedef {string | symbol} Key */

const customInspect = Symbol.for('nodejs.util.inspect.custom');
const STACK_OVERFLOW = 'Maximum call stack size exceeded';
const SHORTEST_STRING_TO_SPLIT = 17;
const MAX_PROTOTYPES_SHOWN = 3;
/** Past this much text at one indentation, objects are only named, so that a huge graph cannot exhaust memory. */
const TEXT_BUDGET = 2 ** 27;

/** @param {string} number */
function groupDigits(number) {
  if (number.includes('e')) return number;
  const [whole, fraction] = number.split('.');
  const grouped = whole.replace(/\B(?=(?:\d{3})+n?$)/g, '_');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`;
}

class Printer {
  indentation = 0;
  /** The level of the object opened last. Its distance from an enclosing one tells how deeply that one nests. */
  latestLevel = 0;
  /** @type {object[]} */
  ancestors = [];
  /** @type {object[]} In the order of their reference numbers. */
  cycleTargets = [];
  /** @type {number[]} */
  textByIndentation = [];

  /**
   * @param {Settings} settings
   * @param {typeof import('./index.js').inspect} inspect
   */
  constructor(settings, inspect) {
    this.settings = settings;
    this.inspect = inspect;
  }

  /** @type {import('./index.js').Stylize} */
  style(text, style) {
    return this.settings.stylize(text, style);
  }

  /** @param {number} level */
  isTooDeep(level) {
    return this.settings.depth !== null && level > this.settings.depth;
  }

  /**
   * @param {any} value
   * @param {number} level
   * @returns {string}
   */
  print(value, level) {
    if (typeof value === 'string') return this.string(value);
    if (isPrimitive(value)) return this.style(this.primitive(value), value === null ? 'null' : typeof value);
    if (kindOf(value) === 'Proxy') return this.proxy(value, level);
    return this.custom(value, value, level) ?? this.object(value, level);
  }

  /**
   * @param {unknown} value
   * @param {number} level
   */
  nested(value, level, columns = 2) {
    this.indentation += columns;
    const text = this.print(value, level);
    this.indentation -= columns;
    return text;
  }

  /** @param {unknown} value Not a string. */
  primitive(value) {
    const isNumeric = typeof value === 'number' || typeof value === 'bigint';
    return isNumeric && this.settings.numericSeparator ? groupDigits(formatPrimitive(value)) : formatPrimitive(value);
  }

  /**
   * @param {string} whole
   * @param {import('./index.js').Stylize} stylize
   */
  string(whole, stylize = this.settings.stylize) {
    const { maxStringLength, compact, breakLength } = this.settings;
    const omitted = whole.length - maxStringLength;
    const text = omitted > 0 ? whole.slice(0, maxStringLength) : whole;
    const splits =
      compact !== true && text.length >= SHORTEST_STRING_TO_SPLIT && text.length > breakLength - this.indentation - 4;
    const lines = (splits ? text.split(/(?<=\n)/) : [text]).map((line) => stylize(quote(line), 'string'));
    return (
      lines.join(` +\n${' '.repeat(this.indentation + 2)}`) +
      (omitted > 0 ? `... ${counted(omitted, 'more character')}` : '')
    );
  }

  /**
   * Looks through a proxy without running its traps.
   * @param {object} proxy
   * @param {number} level
   */
  proxy(proxy, level) {
    const [target, handler] = proxyDetails(proxy);
    if (target === null) return this.style('<Revoked Proxy>', 'special');
    if (this.settings.showProxy) {
      if (this.isTooDeep(level)) return this.style('Proxy [Array]', 'special');
      const parts = [this.nested(target, level + 1), this.nested(handler, level + 1)];
      return layOut(this, { heading: '', open: 'Proxy [', close: ']' }, parts, level + 1);
    }
    let layers = 0;
    /** @type {object | null} */
    let innermost = proxy;
    for (; innermost !== null && kindOf(innermost) === 'Proxy'; layers++) [innermost] = proxyDetails(innermost);
    if (innermost === null) return this.style('<Revoked Proxy>', 'special');
    const custom = this.custom(innermost, proxy, level);
    if (custom !== undefined) return custom;
    if (host.hidesProxies || proxy === host.env) return this.object(innermost, level);
    return (
      this.style('Proxy(', 'special').repeat(layers) +
      this.object(innermost, level) +
      this.style(')', 'special').repeat(layers)
    );
  }

  /**
   * What the object's own inspection method makes of it, if it has one.
   * @param {object} object
   * @param {object} receiver
   * @param {number} level
   */
  custom(object, receiver, level) {
    if (!this.settings.customInspect) return undefined;
    const method = Reflect.get(object, customInspect);
    if (typeof method !== 'function' || method === this.inspect || ownConstructor(object)?.prototype === object)
      return undefined;
    const { depth } = this.settings;
    const result = apply(method, receiver, [depth === null ? null : depth - level, { ...this.settings }, this.inspect]);
    if (result === receiver) return undefined;
    return typeof result === 'string' ? indentFollowingLines(result, this.indentation) : this.print(result, level);
  }

  /**
   * @param {object} object
   * @param {object | null} classPrototype
   * @param {number} level
   * @returns {string | null}
   */
  className(object, classPrototype, level) {
    if (classPrototype !== null) return String(ownConstructor(classPrototype).name);
    const prototype = Object.getPrototypeOf(object);
    if (prototype === null) return null;
    if (this.isTooDeep(level)) return `${kindOf(object)} <Complex prototype>`;
    const ancestry =
      this.className(prototype, findClassPrototype(prototype), level + 1) ??
      this.inspect(prototype, { ...this.settings, customInspect: false, depth: -1 });
    return `${kindOf(object)} <${ancestry}>`;
  }

  /**
   * @param {object} object
   * @param {number} level
   */
  object(object, level) {
    if (this.ancestors.includes(object)) {
      if (!this.cycleTargets.includes(object)) this.cycleTargets.push(object);
      return this.style(`[Circular *${this.cycleTargets.indexOf(object) + 1}]`, 'special');
    }
    const { showHidden } = this.settings;
    const classPrototype = findClassPrototype(object);
    const name = new Name(this.className(object, classPrototype, level), tagOf(object, showHidden));
    const showsInherited = showHidden && !this.isTooDeep(level) && classPrototype !== null;
    const inherited = showsInherited ? this.inherited(object, level) : [];
    const shape = shapeOf(this, object, name);
    if (shape.alone !== undefined && shape.keys.length === 0 && inherited.length === 0) return shape.alone;
    if (this.isTooDeep(level)) {
      const kind = kindOf(object);
      const label = name.label(kind === name.tag || kind === 'Arguments' ? 'Object' : kind);
      return shape.abridged ?? this.style(name.className === null ? label : `[${label}]`, 'special');
    }
    const { indentation } = this;
    const { length } = this.ancestors;
    try {
      return this.expand(object, shape, inherited, level + 1);
    } catch (error) {
      if (!(error instanceof RangeError) || error.message !== STACK_OVERFLOW) throw error;
      this.indentation = indentation;
      this.ancestors.length = length;
      const note = `[${name.label('Object')}: Inspection interrupted prematurely. ${STACK_OVERFLOW}.]`;
      return this.style(note, 'special');
    }
  }

  /**
   * @param {object} object
   * @param {import('./shapes.js').Shape} shape
   * @param {string[]} inherited
   * @param {number} level The level of the entries.
   */
  expand(object, shape, inherited, level) {
    const { sorted, compact } = this.settings;
    this.ancestors.push(object);
    this.latestLevel = level;
    const items = shape.items?.(level) ?? [];
    const properties = shape.keys.map((key) => this.property(object, key, level, shape)).concat(inherited);
    this.ancestors.pop();

    const compare = typeof sorted === 'function' ? sorted : undefined;
    if (sorted && shape.list) properties.sort(compare);
    const entries = items.concat(properties);
    if (sorted && !shape.list) entries.sort(compare);

    let { heading = '', open } = shape;
    if (this.cycleTargets.includes(object)) {
      const reference = this.style(`<ref *${this.cycleTargets.indexOf(object) + 1}>`, 'special');
      if (compact === true) open = `${reference} ${open}`;
      else heading = heading === '' ? reference : `${reference} ${heading}`;
    }
    const text = layOut(this, { heading, open, close: shape.list ? ']' : '}' }, entries, level, shape.list);
    const spent = (this.textByIndentation[this.indentation] ?? 0) + text.length;
    this.textByIndentation[this.indentation] = spent;
    if (spent > TEXT_BUDGET) this.settings.depth = -1;
    return text;
  }

  /**
   * The accessors and data, but not the methods, that an object gets from the program's own prototypes.
   * @param {object} object
   * @param {number} level
   */
  inherited(object, level) {
    const entries = [];
    const shadowing = new Set(['constructor', ...Reflect.ownKeys(object)]);
    let prototype = Object.getPrototypeOf(object);
    this.ancestors.push(object);
    for (
      let count = 0;
      count < MAX_PROTOTYPES_SHOWN && prototype !== null && !isLanguagePrototype(prototype);
      count++
    ) {
      for (const key of Reflect.ownKeys(prototype)) {
        if (shadowing.has(key)) continue;
        shadowing.add(key);
        if (typeof Object.getOwnPropertyDescriptor(prototype, key)?.value === 'function') continue;
        const entry = this.property(prototype, key, level, undefined, object);
        entries.push(this.settings.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
      }
      prototype = Object.getPrototypeOf(prototype);
    }
    this.ancestors.pop();
    return entries;
  }

  /**
   * @param {object} owner
   * @param {Key} key
   * @param {number} level
   * @param {import('./shapes.js').Shape} [shape]
   */
  property(owner, key, level, shape, receiver = owner) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, key) ?? {
      value: Reflect.get(owner, key),
      enumerable: true,
    };
    const hangs = this.settings.compact === true && !shape?.list && descriptor.value !== undefined;
    const text = this.slot(descriptor, receiver, level, hangs ? 3 : 2);
    const gap = hangs && displayWidth(text) > this.settings.breakLength ? `\n${' '.repeat(this.indentation + 3)}` : ' ';
    const name = this.key(key);
    return `${descriptor.enumerable ? name : `[${name}]`}:${gap}${text}`;
  }

  /** @param {Key} key */
  key(key) {
    if (typeof key === 'symbol') {
      const shown = this.style(escapeWithQuotes(key.toString()), 'symbol');
      return host.bracketsSymbolKeys ? `[${shown}]` : shown;
    }
    if (key === '__proto__') return "['__proto__']";
    return /^[a-zA-Z_]\w*$/.test(key) ? this.style(key, 'name') : this.style(quote(key), 'string');
  }

  /**
   * The value of a property, or a note that it is an accessor.
   * @param {PropertyDescriptor} descriptor
   * @param {object} receiver
   * @param {number} level
   */
  slot({ value, get, set }, receiver, level, columns = 2) {
    if (get === undefined)
      return set === undefined ? this.nested(value, level, columns) : this.style('[Setter]', 'special');
    const label = set === undefined ? 'Getter' : 'Getter/Setter';
    const { getters } = this.settings;
    if (getters !== true && getters !== (set === undefined ? 'get' : 'set')) return this.style(`[${label}]`, 'special');
    /** @param {string} text */
    const bracketed = (text) => `${this.style(`[${label}:`, 'special')} ${text}${this.style(']', 'special')}`;
    let result;
    try {
      result = apply(get, receiver, []);
    } catch (error) {
      return bracketed(`<Inspection threw (${this.nested(error, level)})>`);
    }
    const text = this.nested(result, level);
    return isPrimitive(result) ? bracketed(text) : `${this.style(`[${label}]`, 'special')} ${text}`;
  }
}

module.exports = { Printer, customInspect };
