// about: Values, calls, traps and exceptions cross between JavaScript and WebAssembly, and growth detaches a buffer
// order: fixed
const { attempt, bytes, imports } = require('./res/machine.js');

let onCall = (number) => number + 1;
const compiled = new WebAssembly.Module(bytes);
const { exports: wasm } = new WebAssembly.Instance(structuredClone(compiled), imports((number) => onCall(number)));
console.log(WebAssembly.Module.imports(compiled), wasm, Object.isFrozen(wasm), wasm.indirect.length, wasm.shown.value);
console.log(Buffer.from(wasm.memory.buffer, 8, 5).toString(), wasm.count(2n ** 63n), wasm.swap(), wasm.lanes('5'));
console.log(wasm.indirect(0, 21), wasm.indirect(1, 21), wasm.tail(1), wasm.imported(2), wasm.table.get(1) === wasm.imported);
console.log([{ a: 1 }, undefined, -0, null, 0].map((value) => wasm.exchange(value)));
for (const [index, number] of [[2, 0], [3, 0]]) attempt(() => wasm.indirect(index, number));
for (const divisor of [0, -1]) attempt(() => wasm.divide(2 ** 31, divisor));
for (const action of [wasm.recurse, wasm.unreachable, () => wasm.store(65536, 0)]) attempt(action);
try {
  wasm.count(1);
} catch (error) {
  console.log(error.name);
}

onCall = () => {
  throw 'thrown';
};
attempt(() => wasm.callAndLoad(0));
onCall = (depth) => (depth > 0 ? (wasm.callAndLoad(depth - 1), 9) : 8);
console.log(wasm.callAndLoad(50));
onCall = wasm.callAndLoad;
attempt(() => wasm.callAndLoad(0));

const view = new Uint8Array(wasm.memory.buffer);
onCall = (pages) => console.log(pages, view.length, wasm.memory.buffer.byteLength);
wasm.growAndCall();
onCall = () => {
  wasm.memory.grow(2);
  new Uint8Array(wasm.memory.buffer)[200_000] = 77;
  return 200_000;
};
console.log(wasm.callAndLoad(0));
const { buffer } = wasm.memory;
attempt(() => wasm.memory.grow(1));
attempt(() => buffer.transfer());
console.log(buffer === wasm.memory.buffer, wasm.memory.grow(0), buffer.detached);
