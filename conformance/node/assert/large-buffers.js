// about: Large typed arrays are compared and printed by their bytes and their other properties.
// order: fixed
const assert = require('assert');
const { inspect, isDeepStrictEqual } = require('util');
const [a, b] = [Buffer.alloc(2e7, 1), Buffer.alloc(2e7, 1)];
assert.deepStrictEqual(a, b);
console.log(inspect(new Uint8Array(2e7), { maxArrayLength: 2 }));
b.extra = 1;
console.log(isDeepStrictEqual(a, b));
a.extra = 1;
Object.defineProperty(a, 'hidden', { value: 1 });
console.log(isDeepStrictEqual(a, b));
b[0] = 2;
console.log(isDeepStrictEqual(a, b));
const small = Object.assign(new Int16Array(2), { b: 1, gone: 2, a: 3, [Symbol('s')]: 4 });
delete small.gone;
console.log(small);
console.log(isDeepStrictEqual(new Float64Array([0]), new Float64Array([-0])));
assert.deepEqual(new Float64Array([0]), new Float64Array([-0]));
