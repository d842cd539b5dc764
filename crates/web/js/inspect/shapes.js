'use strict';
// What is shown of each kind of object.

const { apply } = require('../intrinsics.js');
const { kindOf, previewEntries, promiseDetails, typedArrayKeys } = require('../values.native');
const { layOut } = require('./layout.js');
const { counted } = require('./text.js');

/** @typedef {import('./printer.js').Printer} Printer */
/** @typedef {import('./printer.js').Key} Key */
/** @typedef {import('./naming.js').Name} Name */
/**
 * @typedef {object} Shape
 * @property {string} open Up to the opening brace, as in `Map(2) {`.
 * @property {string} [heading] Stands before that, as in `[Function: main]`.
 * @property {(level: number) => string[]} [items] The entries that come before the properties.
 * @property {Key[]} keys
 * @property {ArrayLike<unknown>} [list] Set for an object in square brackets, whose items keep their order.
 * @property {string} [alone] The whole text if there are no properties. It is shown at any depth.
 * @property {string} [abridged] The text beyond the depth limit, where that is not the object's name.
 */
/** @typedef {(printer: Printer, object: any, name: Name, kind: string) => Shape} Describe */

const { propertyIsEnumerable } = Object.prototype;
const TYPED_ARRAY_FIELDS = ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset'];

/**
 * @param {Printer} printer
 * @param {object} object
 * @param {(object: any) => string[]} [namesOf]
 * @returns {Key[]}
 */
function keysOf(printer, object, namesOf = Object.keys) {
  if (printer.settings.showHidden) return Reflect.ownKeys(object);
  const symbols = Object.getOwnPropertySymbols(object).filter((symbol) =>
    apply(propertyIsEnumerable, object, [symbol]),
  );
  return [...namesOf(object), ...symbols];
}

/** @param {Key} key */
const isIndex = (key) => typeof key === 'string' && `${Number(key) >>> 0}` === key && key !== '4294967295';

/**
 * @param {Printer} printer
 * @param {object} list
 */
function keysBesidesIndices(printer, list) {
  const keys = keysOf(printer, list, ArrayBuffer.isView(list) ? typedArrayKeys : Object.keys);
  return keys.slice(keys.findLastIndex(isIndex) + 1);
}

/**
 * Prints as many of `total` items as the settings allow, and says how many more there are.
 * @param {Printer} printer
 * @param {number} total
 * @param {(index: number) => string} printItem
 */
function limited(printer, total, printItem) {
  const items = [];
  while (items.length < total && items.length < printer.settings.maxArrayLength) items.push(printItem(items.length));
  if (items.length < total) items.push(`... ${counted(total - items.length, 'more item')}`);
  return items;
}

/**
 * A run of holes counts as one item.
 * @param {Printer} printer
 * @param {unknown[]} array
 * @param {number} level
 */
function arrayItems(printer, array, level) {
  const items = [];
  /** @type {number[] | undefined} */
  let filled;
  let index = 0;
  while (index < array.length && items.length < printer.settings.maxArrayLength) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor !== undefined) {
      items.push(printer.slot(descriptor, array, level));
      index++;
      continue;
    }
    filled ??= Object.keys(array).filter(isIndex).map(Number);
    const end = filled.find((each) => each > index) ?? array.length;
    items.push(printer.style(`<${counted(end - index, 'empty item')}>`, 'undefined'));
    index = end;
  }
  if (index < array.length) items.push(`... ${counted(array.length - index, 'more item')}`);
  return items;
}

/** @type {Describe} */
function array(printer, list, name) {
  const open = name.isJust('Array') ? '[' : `${name.label('Array', list.length)} [`;
  const alone = list.length === 0 ? `${open}]` : undefined;
  return {
    open,
    alone,
    list,
    keys: keysBesidesIndices(printer, list),
    items: (level) => arrayItems(printer, list, level),
  };
}

/**
 * @param {Printer} printer
 * @param {any} object
 * @param {string} key
 * @param {number} level
 */
const field = (printer, object, key, level) =>
  `${printer.style(`[${key}]`, 'string')}: ${printer.nested(object[key], level)}`;

/** @type {Describe} */
function typedArray(printer, list, name, kind) {
  const { showHidden } = printer.settings;
  const length = Reflect.get(Uint8Array.prototype, 'length', list);
  const open = `${name.label(kind, length)} [`;
  /** @param {number} level */
  const items = (level) => {
    const elements = limited(printer, length, (index) => printer.print(list[index], level));
    if (!showHidden) return elements;
    const fields = TYPED_ARRAY_FIELDS.map((key) => field(printer, list, key, level));
    // The buffer's bytes would only repeat the elements.
    const { buffer } = list;
    const summary = buffer && `${kindOf(buffer)} { [byteLength]: ${printer.print(buffer.byteLength, level)} }`;
    return [...elements, ...fields, `${printer.style('[buffer]', 'string')}: ${summary}`];
  };
  return {
    open,
    list,
    items,
    keys: keysBesidesIndices(printer, list),
    alone: length === 0 && !showHidden ? `${open}]` : undefined,
  };
}

/**
 * @param {Printer} printer
 * @param {[entries: unknown[], arePairs: boolean]} preview
 * @param {number} level
 */
function collectionItems(printer, [entries, arePairs], level) {
  if (!arePairs) return limited(printer, entries.length, (index) => printer.nested(entries[index], level));
  /** @param {number} index */
  const pair = (index) =>
    `${printer.nested(entries[2 * index], level)} => ${printer.nested(entries[2 * index + 1], level)}`;
  return limited(printer, entries.length / 2, pair);
}

/** @type {Describe} */
function collection(printer, object, name, kind) {
  const size = Reflect.get(kind === 'Map' ? Map.prototype : Set.prototype, 'size', object);
  const open = `${name.label(kind, size)} {`;
  const alone = size === 0 ? `${open}}` : undefined;
  return {
    open,
    alone,
    keys: keysOf(printer, object),
    items: (level) => collectionItems(printer, previewEntries(object), level),
  };
}

/** @type {Describe} */
function iterator(printer, object, { tag }, kind) {
  const [entries, arePairs] = previewEntries(object);
  const title = arePairs ? kind.replace('Iterator', 'Entries') : kind;
  /** @param {number} level */
  const items = (level) => {
    if (!arePairs) return collectionItems(printer, [entries, false], level);
    return limited(printer, entries.length / 2, (index) => {
      printer.indentation += 2;
      const pair = [printer.print(entries[2 * index], level), printer.print(entries[2 * index + 1], level)];
      const text = layOut(printer, { heading: '', open: '[', close: ']' }, pair, level);
      printer.indentation -= 2;
      return text;
    });
  };
  return { open: `${tag === kind || tag === '' ? '' : `[${tag}] `}[${title}] {`, keys: keysOf(printer, object), items };
}

/**
 * @param {(printer: Printer, object: any, level: number) => string[]} itemsOf
 * @returns {Describe}
 */
function labelled(itemsOf) {
  return (printer, object, name, kind) => ({
    open: `${name.label(kind)} {`,
    keys: keysOf(printer, object),
    items: (level) => itemsOf(printer, object, level),
  });
}

const weakCollection = labelled((printer, object, level) => {
  if (!printer.settings.showHidden) return [printer.style('<items unknown>', 'special')];
  // Their order is no part of the language, so they are sorted.
  const items = collectionItems(printer, previewEntries(object), level);
  return items.splice(0, printer.settings.maxArrayLength).sort().concat(items);
});

const promise = labelled((printer, object, level) => {
  const [state, result] = promiseDetails(object);
  if (state === 'pending') return [printer.style('<pending>', 'special')];
  const text = printer.nested(result, level);
  return [state === 'rejected' ? `${printer.style('<rejected>', 'special')} ${text}` : text];
});

const dataView = labelled((printer, view, level) =>
  ['byteLength', 'byteOffset', 'buffer'].map((key) => field(printer, view, key, level)),
);

const arrayBuffer = labelled((printer, buffer, level) => {
  const length = field(printer, buffer, 'byteLength', level);
  if (buffer.detached) return [printer.style('(detached)', 'special'), length];
  const bytes = new Uint8Array(buffer);
  const shown = bytes.subarray(0, Math.max(printer.settings.maxArrayLength, 0));
  const hex = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const rest = bytes.length > shown.length ? ` ... ${counted(bytes.length - shown.length, 'more byte')}` : '';
  return [`${printer.style('[Uint8Contents]', 'special')}: <${hex}${rest}>`, length];
});

/** @type {Describe} */
function moduleNamespace(printer, namespace, name) {
  /**
   * @param {Key} key
   * @param {number} level
   */
  const binding = (key, level) => {
    try {
      Reflect.get(namespace, key);
    } catch {
      return `${printer.key(key)}: ${printer.style('<uninitialized>', 'special')}`;
    }
    return printer.property(namespace, key, level);
  };
  const keys = printer.settings.showHidden ? Reflect.ownKeys(namespace) : Object.getOwnPropertyNames(namespace);
  return { open: `${name.label('Module')} {`, keys: [], items: (level) => keys.map((key) => binding(key, level)) };
}

/**
 * An object that has a text of its own, after which its properties follow in braces.
 * @param {Printer} printer
 * @param {Key[]} keys
 * @param {string} heading
 * @param {string} style
 * @returns {Shape}
 */
const headed = (printer, keys, heading, style) => ({ heading, open: '{', keys, alone: printer.style(heading, style) });

/** @type {Describe} */
function date(printer, object, name) {
  const text = Number.isNaN(apply(Date.prototype.getTime, object, []))
    ? 'Invalid Date'
    : apply(Date.prototype.toISOString, object, []);
  return headed(printer, keysOf(printer, object), name.isJust('Date') ? text : `${name.label('Date')} ${text}`, 'date');
}

/** @type {Describe} */
function regExp(printer, object, name) {
  const literal = apply(RegExp.prototype.toString, name.className === null ? new RegExp(object) : object, []);
  const heading = printer.style(name.isJust('RegExp') ? literal : `${name.label('RegExp')} ${literal}`, 'regexp');
  return { heading, open: '{', keys: keysOf(printer, object), alone: heading, abridged: heading };
}

/** @type {Record<string, { prototype: { valueOf(): unknown } }>} */
const BOXES = { Number, String, Boolean, BigInt, Symbol };

/** @type {Describe} */
function boxed(printer, box, name, kind) {
  const value = apply(BOXES[kind].prototype.valueOf, box, []);
  const text = typeof value === 'string' ? printer.string(value, (plain) => plain) : printer.primitive(value);
  const subclass = name.className === kind ? '' : ` (${name.className ?? 'null prototype'})`;
  const keys = keysOf(printer, box).slice(typeof value === 'string' ? value.length : 0);
  return headed(printer, keys, `[${kind}${subclass}: ${text}]${name.tagSuffix()}`, kind.toLowerCase());
}

/**
 * @param {Function} constructor
 * @param {Name} name
 */
function classHeading(constructor, name) {
  const own = (Object.hasOwn(constructor, 'name') && constructor.name) || '(anonymous)';
  const metaclass = name.className === 'Function' || name.className === null ? '' : ` [${name.className}]`;
  const parent = name.className === null ? '[null prototype]' : Object.getPrototypeOf(constructor).name;
  return `[class ${String(own)}${metaclass}${name.tagSuffix()}${parent ? ` extends ${String(parent)}` : ''}]`;
}

/**
 * @param {Printer} printer
 * @param {Function} fn
 * @param {Name} name
 * @param {string} kind
 */
function functionHeading(printer, fn, name, kind) {
  // A method may be named `class`, but only a class has a `prototype` too.
  if (Object.hasOwn(fn, 'prototype') && /^class\b/.test(apply(Function.prototype.toString, fn, [])))
    return classHeading(fn, name);
  const type = kind.endsWith('Function') ? kind : 'Function';
  const own =
    fn.name === '' ? ' (anonymous)' : `: ${typeof fn.name === 'string' ? fn.name : printer.print(fn.name, 0)}`;
  if (name.className === null) return `[${type} (null prototype)${own}]${name.tagSuffix()}`;
  return `[${type}${own}]${name.className === type ? '' : ` ${name.className}`}${name.tagSuffix()}`;
}

/** @type {Describe} */
function ordinary(printer, object, name, kind) {
  let open = name.isJust('Object') ? '{' : `${name.label('Object')} {`;
  if (kind === 'Arguments' && name.className === 'Object') open = '[Arguments] {';
  return { open, keys: keysOf(printer, object), alone: `${open}}` };
}

/** @type {Record<string, Describe | undefined>} */
const ITERABLES = {
  Array: array,
  Map: collection,
  Set: collection,
  'Map Iterator': iterator,
  'Set Iterator': iterator,
};

/** @type {Record<string, Describe | undefined>} */
const OTHERS = {
  Promise: promise,
  Date: date,
  RegExp: regExp,
  WeakMap: weakCollection,
  WeakSet: weakCollection,
  ArrayBuffer: arrayBuffer,
  SharedArrayBuffer: arrayBuffer,
  DataView: dataView,
  Module: moduleNamespace,
};

/**
 * An object that was given a foreign prototype is shown as what it now claims to be.
 * @param {Printer} printer
 * @param {object} object
 * @param {Name} name
 * @returns {Shape}
 */
function shapeOf(printer, object, name) {
  const kind = kindOf(object);
  if (typeof object === 'function')
    return headed(printer, keysOf(printer, object), functionHeading(printer, object, name, kind), 'special');
  const iterable = ITERABLES[kind] ?? (kind.endsWith('Array') ? typedArray : undefined);
  if (iterable && (name.className === null || Symbol.iterator in object)) return iterable(printer, object, name, kind);
  if (name.className === 'Object') return ordinary(printer, object, name, kind);
  if (kind === 'Error' || object instanceof Error) {
    return require('./errors.js').errorShape(printer, /** @type {Error} */ (object), name, keysOf(printer, object));
  }
  return (OTHERS[kind] ?? (kind in BOXES ? boxed : ordinary))(printer, object, name, kind);
}

module.exports = { shapeOf };
