// about: Loose comparison coerces and ignores classes, strict does neither, and partial lets the actual value hold more.
// order: fixed
const assert = require('node:assert');

const cycle = (name) => { const node = { name }; node.self = node; return node; };
class Point { x = 1; }
const key = Symbol('key');
const pairs = {
  coerced: [{ a: 1 }, { a: '1' }],
  zeros: [[0], [-0]],
  nans: [[NaN], [NaN]],
  classes: [new Point(), { x: 1 }],
  'more keys': [{ a: 1, b: { c: 2, d: 3 } }, { b: { d: 3 } }],
  'more items': [[1, 2, 3], [1, 3]],
  reordered: [[1, 2], [2, 1]],
  holes: [[, 1], [undefined, 1]],
  symbols: [{ [key]: 1 }, { [key]: 2 }],
  sets: [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])],
  'coerced sets': [new Set([1]), new Set(['1'])],
  maps: [new Map([[{}, 1], ['b', 2]]), new Map([[{}, 1]])],
  dates: [new Date(1), new Date(2)],
  patterns: [/a/g, /a/g],
  errors: [new Error('a', { cause: 1 }), new Error('a')],
  boxes: [Object(1), Object(2)],
  bytes: [Buffer.from([1]), new Uint8Array([1])],
  buffers: [new ArrayBuffer(2), new ArrayBuffer(2)],
  urls: [new URL('http://a/'), new URL('http://b/')],
  weak: [new WeakSet(), new WeakSet()],
  proxies: [new Proxy([1], {}), [1]],
  cycles: [cycle('a'), cycle('a')],
  'other cycles': [cycle('a'), cycle('b')],
};
for (const [name, pair] of Object.entries(pairs)) {
  const holding = ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].filter((method) => {
    try {
      assert[method](...pair);
      return true;
    } catch {
      return false;
    }
  });
  console.log(`${name}:`, holding.join() || '-', require('node:util').isDeepStrictEqual(...pair));
}
