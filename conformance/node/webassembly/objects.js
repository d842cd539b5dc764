// about: WebAssembly's classes check their arguments and their imports
// order: fixed
const vm = require('vm');
const { attempt, bytes, imports } = require('./res/machine.js');

const { Global, Instance, Memory, Module, Table } = WebAssembly;
const compiled = new Module(Buffer.concat([bytes, Buffer.from('\0\x04\x01ahi')]));
const { exports: wasm } = new Instance(compiled, imports());
console.log(Module.customSections(compiled, 'a'), `${compiled}`, WebAssembly.validate(bytes), WebAssembly.validate(bytes.subarray(0, 99)));
for (const change of [{ base: 1n }, { base: new Global({ value: 'i32' }, 70_000) }, { call: 1 }, { call: wasm.count }]) {
  try {
    new Instance(compiled, { env: { ...imports().env, ...change } });
  } catch (error) {
    console.log(error.name, error instanceof Error, error.name === 'LinkError' && error.message);
  }
}
for (const given of [undefined, 1, {}]) attempt(() => new Instance(compiled, given));
for (const source of [1, new ArrayBuffer(0)]) attempt(() => new Module(source));
for (const limits of [1, { initial: -1 }, { initial: 2, maximum: 1 }, { initial: 65537 }, { initial: 0 }]) attempt(() => new Memory(limits).buffer);

const table = new Table({ element: 'anyfunc', initial: 1, maximum: 3 });
console.log(table.grow(2, wasm.divide), table.length, table.get(0), table.get(2) === wasm.divide);
for (const action of [() => table.grow(1), () => table.get(3), () => table.set(0, () => {})]) attempt(action);
console.log(new Table({ element: 'externref', initial: 1 }).get(0), new Table({ element: 'externref', initial: 1 }, 'a').get(0));
for (const [value, given] of [['i32', 2 ** 32 + 5], ['i64'], ['f32', 0.1], ['externref', 'a'], ['x']]) attempt(() => new Global({ value }, given).valueOf());
try {
  new Global({ value: 'i32' }).value = 1;
} catch (error) {
  console.log(error.name);
}
attempt(() => Memory.prototype.grow.call(table, 1));

const code = 'new WebAssembly.Instance(new WebAssembly.Module(bytes), imports()).exports.divide(6, 2)';
attempt(() => vm.runInNewContext(code, { bytes, imports }));
attempt(() => vm.runInContext(code, vm.createContext({ bytes, imports }, { codeGeneration: { wasm: false } })));
console.log(vm.runInNewContext('new WebAssembly.Instance(compiled, imports()).exports.memory.buffer instanceof ArrayBuffer', { compiled, imports }));
