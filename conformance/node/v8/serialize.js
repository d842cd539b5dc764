// about: The bytes that `v8.serialize` gives, what they are read as, and that damaged bytes give an error or a value.
// order: fixed
const v8 = require('v8');
const cycle = { 1: 'index' };
cycle.self = [cycle];
const error = Object.assign(new RangeError('text', { cause: 1 }), { stack: 'here' });
const values = [
  [undefined, null, true, -1, 2 ** 31, -0, 'é', '€', -(2n ** 70n), 0n], cycle, Object.assign([1, , 3], { extra: 1 }),
  new Map([[{}, new Set([1])]]), new Date(5), /a/gy, [Object(1.5), Object('s'), Object(false), Object(1n)],
  Buffer.from('ab'), new Int16Array([1, -1]), new ArrayBuffer(2), error,
];
for (const value of values) {
  const bytes = v8.serialize(value);
  console.log(bytes.toString('hex'), v8.deserialize(bytes));
}
for (const value of [() => {}, Symbol('s'), new WeakMap()]) {
  try {
    v8.serialize(value);
  } catch ({ message }) {
    console.log(message);
  }
}
const whole = v8.serialize(values);
let refused = 0;
for (let length = 0; length < whole.length; length++) {
  try {
    v8.deserialize(whole.subarray(0, length));
  } catch {
    refused++;
  }
}
console.log(refused === whole.length);
