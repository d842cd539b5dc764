// about: util.types tells what a value is, whatever its prototype or tag claims.
// order: fixed
const types = require('node:util/types');

const values = [
  1, {}, [], () => {}, async () => {}, function* () {}, async function* () {}, (function* () {})(), (async function* () {})(),
  (function () { return arguments; })(), new Map(), new Map().keys(), new Set(), new Set().keys(), new WeakMap(), new WeakSet(),
  new Date(), /a/, new TypeError(), Promise.resolve(), new Proxy(new Map(), {}), Object(1), Object('a'), Object(1n),
  Object(true), Object(Symbol()), new ArrayBuffer(1), new SharedArrayBuffer(1), new DataView(new ArrayBuffer(1)),
  Buffer.alloc(1), new Float32Array(1), Object.create(Error.prototype), { [Symbol.toStringTag]: 'Map' },
  Object.setPrototypeOf(new Set(), null),
];
for (const value of values) console.log(Object.keys(types).filter((name) => types[name](value)).sort().join() || '-');
console.log(types === require('node:util').types);
