// about: Each option of inspect changes what is shown or how it is laid out.
// order: fixed
const { inspect } = require('node:util');

const sample = { z: [1, 2, 3], a: new Map([['key', { deep: { deeper: 'some text' } }]]), n: 1234567.891 };
for (const options of [
  { depth: 0 },
  { depth: null, breakLength: Infinity },
  { compact: false },
  { compact: true, breakLength: 30 },
  { compact: 1 },
  { sorted: true, numericSeparator: true },
  { maxArrayLength: 1, maxStringLength: 2 },
]) {
  console.log(inspect(sample, options));
}

class Gauge {
  get level() { return 3; }
}
console.log(inspect([new Gauge(), new WeakSet([sample.z]), new Uint8Array(1)], { showHidden: true }));
console.log(inspect({ get a() { return 1; }, get b() { return [2]; }, get c() { throw 'no'; } }, { getters: true }));
console.log(inspect(new Proxy({}, { has() {} }), { showProxy: true }));
console.log(JSON.stringify(inspect([1, 'a', null, undefined, Symbol(), new Date(0), /^(a|b)[c-d]{2}/g], { colors: true })));
console.log(inspect(sample, false, 0));
inspect.defaultOptions.depth = 0;
console.log(sample);
