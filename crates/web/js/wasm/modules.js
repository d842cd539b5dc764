'use strict';
// Module and Instance: https://webassembly.github.io/spec/js-api/#modules

const { kindOf } = require('../values.native');
const { isObject, serializable } = require('../webidl.js');
const { CompileError, LinkError, RuntimeError } = require('./errors.js');
const { lacks, objectAt, receiver } = require('./items.js');
const native = require('./store.native');
const { importFunction, registry, toWasm } = require('./values.js');

/** A `vm` context may forbid compiling. */
const policy = { allowsCompiling: true };

/** A copy. @param {any} source @param {string} api */
function bytesOf(source, api) {
  const isView = ArrayBuffer.isView(source);
  if (!isView && !kindOf(source).endsWith('ArrayBuffer'))
    throw new TypeError(`${api}: Argument 0 must be a buffer source`);
  if (source.byteLength === 0) return new Uint8Array();
  return (
    isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source)
  ).slice();
}

/** @param {Module} module @param {Uint8Array} bytes @param {string} api */
function compileInto(module, bytes, api) {
  if (!policy.allowsCompiling) throw CompileError(`${api}: Wasm code generation disallowed by embedder`);
  if (bytes.length === 0) throw CompileError(`${api}: BufferSource argument is empty`);
  const result = native.compile(bytes);
  if (typeof result !== 'number')
    throw result[0] ? lacks(`This WebAssembly module (${result[1]})`) : CompileError(`${api}: ${result[1]}`);
  registry.slots.set(module, { kind: 'module', address: result });
  serializable.set(module, { file: '#web/wasm/modules.js', state: bytes });
  return module;
}

/** @param {unknown} module @param {string} api */
function numberOf(module, api) {
  const number = registry.addressOf(module, 'module');
  if (number === undefined) throw new TypeError(`${api}: Argument 0 must be a WebAssembly.Module`);
  return number;
}

class Module {
  /** @param {unknown} source */
  constructor(source) {
    compileInto(this, bytesOf(source, 'WebAssembly.Module()'), 'WebAssembly.Module()');
  }

  /** @param {unknown} given */
  static imports(given) {
    return native
      .describeModule(numberOf(given, 'WebAssembly.Module.imports()'))[0]
      .map(([module, name, kind]) => ({ module, name, kind }));
  }

  /** @param {unknown} module */
  static exports(module) {
    return native
      .describeModule(numberOf(module, 'WebAssembly.Module.exports()'))[1]
      .map(([name, kind]) => ({ name, kind }));
  }

  /** @param {unknown} module @param {unknown} name */
  static customSections(module, name) {
    const api = 'WebAssembly.Module.customSections()';
    const number = numberOf(module, api);
    if (name === undefined) throw new TypeError(`${api}: Argument 1 is required`);
    return native.customSections(number, `${name}`).map((bytes) => bytes.buffer);
  }
}

/** The address of what is given for an import. @param {native.Import} wanted @param {unknown} value @param {number} index Among the functions. @param {string} subject */
function link([, , kind, type], value, index, subject) {
  const known = registry.addressOf(value, kind);
  if (known !== undefined) return known;
  if (kind === 'function') {
    if (typeof value === 'function') return importFunction(value, type, index);
    throw LinkError(`${subject}: function import requires a callable`);
  }
  if (kind === 'table') throw LinkError(`${subject}: table import requires a WebAssembly.Table`);
  if (kind === 'memory') throw LinkError(`${subject}: memory import must be a WebAssembly.Memory object`);
  const [name, isMutable] = type;
  if (isMutable) throw LinkError(`${subject}: imported mutable global must be a WebAssembly.Global object`);
  const isFunction = value === null || registry.addressOf(value, 'function') !== undefined;
  const suits =
    { i64: typeof value === 'bigint', anyfunc: isFunction, externref: true, v128: false }[String(name)] ??
    typeof value === 'number';
  if (!suits)
    throw LinkError(`${subject}: global import must be a number, valid Wasm reference, or WebAssembly.Global object`);
  return native.newGlobal(name, false, toWasm(value, name));
}

/** @param {unknown} imports @param {string} api */
function requireImportObject(imports, api) {
  if (imports !== undefined && !isObject(imports)) throw new TypeError(`${api}: Argument 1 must be an object`);
}

/** @param {Instance} instance @param {unknown} module @param {any} given @param {string} api */
function instantiateInto(instance, module, given, api) {
  const number = numberOf(module, api);
  const [imports, exports] = native.describeModule(number);
  requireImportObject(given, api);
  if (imports.length > 0 && given === undefined)
    throw new TypeError(`${api}: Imports argument must be present and must be an object`);
  const values = imports.map(([from, name], place) => {
    const namespace = given[from];
    if (!isObject(namespace))
      throw new TypeError(`${api}: Import #${place} "${from}": module is not an object or function`);
    return Reflect.get(namespace, name);
  });
  /** @param {number} place */
  const subject = (place) => `${api}: Import #${place} "${imports[place][0]}" "${imports[place][1]}"`;
  let functions = 0;
  const addresses = imports.map((each, place) =>
    link(each, values[place], each[2] === 'function' ? functions++ : 0, subject(place)),
  );
  const [found, start] = native.instantiate(number, addresses);
  if (found === undefined) throw RuntimeError(`${api}: ${start}`);
  if (typeof found === 'number')
    throw LinkError(`${subject(found)}: imported ${imports[found][2]} does not match the expected type`);
  if (typeof start === 'number') native.call(start);
  const object = Object.create(null);
  for (const [place, [name, kind]] of exports.entries()) object[name] = objectAt(kind, found[place]);
  registry.slots.set(instance, { kind: 'instance', address: Object.freeze(object) });
  return instance;
}

class Instance {
  /** @param {unknown} module @param {unknown} [imports] */
  constructor(module, imports = undefined) {
    instantiateInto(this, module, imports, 'WebAssembly.Instance()');
  }

  get exports() {
    return receiver(this, 'instance', 'WebAssembly.Instance.exports()');
  }
}

/** @param {Uint8Array} bytes @param {string} api */
const compile = (bytes, api) => compileInto(Object.create(Module.prototype), bytes, api);
/** @param {unknown} module @param {unknown} imports @param {string} api */
const instantiate = (module, imports, api) => instantiateInto(Object.create(Instance.prototype), module, imports, api);
/** @param {Uint8Array} bytes */
const deserialize = (bytes) => new Module(bytes);

module.exports = { Instance, Module, bytesOf, compile, deserialize, instantiate, policy, requireImportObject };
