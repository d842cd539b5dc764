// about: An object stays on one line while it is short and at most three levels deep; long text splits at its line ends.
// order: fixed
const { inspect } = require('node:util');

for (const length of [58, 59, 60, 61, 62, 63]) console.log({ id: 1, text: 'x'.repeat(length - 6) });
console.log(inspect({ a: { b: { c: { d: 1 } } }, e: { f: 1 } }, { depth: null }));
console.log({ text: `${'first line '.repeat(7)}\nsecond line\nthird` });
console.log(new Map([[{ key: 'k'.repeat(40) }, { value: 'v'.repeat(70) }]]));
console.log(inspect('y'.repeat(10_003)).slice(-30));
console.log(['\x00\x7f\ud800\\', `'"\``], { 'é': 1, $: 2, _: 3, ['__proto__']: 4, [Symbol('a\nb')]: 5 });
