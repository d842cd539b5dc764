'use strict';
// Memory, Table and Global: https://webassembly.github.io/spec/js-api/#memories

const { unsupported } = require('../runtime.native');
const { isObject } = require('../webidl.js');
const native = require('./store.native');
const { fromWasm, functionAt, registry, toWasm } = require('./values.js');

const MOST_PAGES = 65536;
const MOST_ELEMENTS = 10_000_000;
/** @type {Record<string, unknown>} */
const DEFAULTS = { i32: 0, i64: 0n, f32: 0, f64: 0, anyfunc: null, externref: undefined };

/** @param {string} what @returns {never} */
const lacks = (what) => unsupported(what, 'build the module without that feature, or give the program a stand-in');

/** @param {unknown} object @param {native.Kind | 'module' | 'instance'} kind @param {string} api */
function receiver(object, kind, api) {
  const address = registry.addressOf(object, kind);
  if (address === undefined)
    throw new TypeError(`${api}: Receiver is not a WebAssembly.${kind[0].toUpperCase()}${kind.slice(1)}`);
  return address;
}

/** @param {any} value @param {string} subject */
function toCount(value, subject) {
  const number = Math.trunc(+value);
  if (!Number.isFinite(number)) throw new TypeError(`${subject} must be convertible to a valid number`);
  if (number < 0) throw new TypeError(`${subject} must be non-negative`);
  if (number >= 2 ** 32) throw new TypeError(`${subject} must be in the unsigned long range`);
  return number + 0;
}

/** @param {Record<string, unknown>} descriptor @param {string} api @param {number} most @param {number} largestMaximum @returns {[number, number | undefined]} */
function readLimits(descriptor, api, most, largestMaximum) {
  if (`${descriptor.address ?? 'i32'}` !== 'i32') lacks('A 64-bit address in WebAssembly');
  /** @param {string} name @param {number} lower @param {number} upper */
  function read(name, lower, upper) {
    const [value, subject] = [descriptor[name], `${api}: Property '${name}'`];
    if (value === undefined) return undefined;
    const count = toCount(value, subject);
    if (count < lower)
      throw new RangeError(`${subject}: value ${count} is below the lower bound ${lower.toString(16)}`);
    if (count > upper) throw new RangeError(`${subject}: value ${count} is above the upper bound ${upper}`);
    return count;
  }
  const initial = read('initial', 0, most);
  if (initial === undefined) throw new TypeError(`${api}: Property 'initial': required`);
  return [initial, read('maximum', initial, largestMaximum)];
}

class Memory {
  /** @param {Record<string, unknown>} descriptor */
  constructor(descriptor) {
    const api = 'WebAssembly.Memory()';
    if (!isObject(descriptor)) throw new TypeError(`${api}: Argument 0 must be a memory descriptor`);
    const limits = readLimits(descriptor, api, MOST_PAGES, MOST_PAGES);
    if (descriptor.shared) lacks('A shared WebAssembly.Memory');
    registry.remember(this, 'memory', native.newMemory(...limits));
  }

  /** @param {unknown} delta */
  grow(delta) {
    const api = 'WebAssembly.Memory.grow()';
    const before = native.growMemory(receiver(this, 'memory', api), toCount(delta, `${api}: Argument 0`));
    if (before === undefined) throw new RangeError(`${api}: Maximum memory size exceeded`);
    return before;
  }

  get buffer() {
    return native.bufferOf(receiver(this, 'memory', 'WebAssembly.Memory.buffer'));
  }
}

/** @param {unknown[]} given The value, if there is one. @param {string} type @param {string} api */
const elementOf = (given, type, api) =>
  toWasm(
    given.length > 0 ? given[0] : DEFAULTS[type],
    type,
    `${api}: Argument 1 is invalid for table: function-typed object must be null (if nullable) or a Wasm function object`,
  );

/** @param {unknown} table @param {unknown} index @param {string} api @returns {[address: number, index: number, type: string]} */
function locate(table, index, api) {
  const [address, place] = [receiver(table, 'table', api), toCount(index, `${api}: Argument 0`)];
  const [type, length] = native.describeTable(address);
  if (place >= length)
    throw new RangeError(
      `${api}: invalid address ${place} in ${type === 'anyfunc' ? 'funcref' : type} table of size ${length}`,
    );
  return [address, place, type];
}

class Table {
  /** @param {Record<string, unknown>} descriptor @param {unknown} [value] */
  constructor(descriptor, value = undefined) {
    const api = 'WebAssembly.Table()';
    if (!isObject(descriptor)) throw new TypeError(`${api}: Argument 0 must be a table descriptor`);
    const type = `${descriptor.element}`;
    if (type !== 'anyfunc' && type !== 'externref')
      throw new TypeError(`${api}: Descriptor property 'element' must be a WebAssembly reference type`);
    const [initial, maximum] = readLimits(descriptor, api, MOST_ELEMENTS, 2 ** 32 - 1);
    const [element, address] = [
      elementOf(value === undefined ? [] : [value], type, api),
      native.newTable(type, initial, maximum),
    ];
    native.fillElements(address, 0, initial, element);
    registry.remember(this, 'table', address);
  }

  get length() {
    return native.describeTable(receiver(this, 'table', 'WebAssembly.Table.length'))[1];
  }

  /** @param {unknown} delta @param {unknown[]} value */
  grow(delta, ...value) {
    const api = 'WebAssembly.Table.grow()';
    const [address, count] = [receiver(this, 'table', api), toCount(delta, `${api}: Argument 0`)];
    const before = native.growTable(address, count, elementOf(value, native.describeTable(address)[0], api));
    if (before === undefined) throw new RangeError(`${api}: failed to grow table by ${count}`);
    return before;
  }

  /** @param {unknown} index @param {unknown[]} value */
  set(index, ...value) {
    const api = 'WebAssembly.Table.set()';
    const [address, place, type] = locate(this, index, api);
    native.fillElements(address, place, 1, elementOf(value, type, api));
  }

  /** @param {unknown} index */
  get(index) {
    const [address, place, type] = locate(this, index, 'WebAssembly.Table.get()');
    return fromWasm(native.getElement(address, place), type);
  }
}

/** @param {number} address */
const valueAt = (address) => fromWasm(native.getGlobal(address), native.describeGlobal(address)[0]);

class Global {
  /** @param {Record<string, unknown>} descriptor @param {unknown} [value] */
  constructor(descriptor, value = undefined) {
    const api = 'WebAssembly.Global()';
    if (!isObject(descriptor)) throw new TypeError(`${api}: Argument 0 must be a global descriptor`);
    const [isMutable, type] = [Boolean(descriptor.mutable), `${descriptor.value}`];
    if (!Object.hasOwn(DEFAULTS, type))
      throw new TypeError(`${api}: Descriptor property 'value' must be a WebAssembly type`);
    registry.remember(
      this,
      'global',
      native.newGlobal(type, isMutable, toWasm(value === undefined ? DEFAULTS[type] : value, type)),
    );
  }

  valueOf() {
    return valueAt(receiver(this, 'global', 'WebAssembly.Global.valueOf()'));
  }

  get value() {
    return valueAt(receiver(this, 'global', 'get WebAssembly.Global.value'));
  }

  set value(value) {
    const api = 'set WebAssembly.Global.value';
    const address = receiver(this, 'global', api);
    const [type, isMutable] = native.describeGlobal(address);
    if (!isMutable) throw new TypeError(`${api}: Can't set the value of an immutable global.`);
    native.setGlobal(address, toWasm(value, type));
  }
}

const CLASSES = { table: Table, memory: Memory, global: Global };

/** @param {native.Kind} kind @param {number} address @returns {object} */
function objectAt(kind, address) {
  if (kind === 'function') return functionAt(address);
  return registry.objects[kind][address] ?? registry.remember(Object.create(CLASSES[kind].prototype), kind, address);
}

module.exports = { Global, Memory, Table, lacks, objectAt, receiver };
