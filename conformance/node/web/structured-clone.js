// about: structuredClone keeps identity, holes, odd numbers, views and causes, and moves transferred buffers.
// order: fixed
const attempt = (action) => {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(error.name, error.code ?? 'no code');
  }
};

const shared = { n: -0 };
const sparse = Object.assign([1], { 3: NaN, extra: undefined });
const buffer = Uint8Array.of(1, 2, 3, 4).buffer;
const copy = structuredClone({
  pair: [shared, shared], sparse, boxed: [Object(1n), Object('s')], text: '\ud800', get computed() { return 1; },
  views: [new Uint16Array(buffer, 2, 1), new DataView(buffer, 1)], map: new Map([[shared, [[shared]]]]), date: new Date(NaN),
  error: new TypeError('outer', { cause: shared }), exception: new DOMException('gone', 'NotFoundError'),
  blob: new Blob(['abc'], { type: 'text/plain' }), ['__proto__']: 'own',
});
const [first, second] = copy.pair;
console.log(first === second, first, copy.sparse, copy.boxed, copy.text.charCodeAt(0), Object.getOwnPropertyDescriptor(copy, 'computed'));
console.log(copy.views[0].buffer === copy.views[1].buffer, copy.views[0][0], copy.views[1].byteLength, copy.map.get(first)[0][0] === first);
console.log(copy.date, String(copy.error), copy.error.cause === first, Object.keys(copy.error), copy.exception.code, copy.blob, copy.__proto__);
attempt(() => structuredClone([buffer, () => {}], { transfer: [buffer] }));
attempt(() => structuredClone(0, { transfer: [buffer, buffer] }));
console.log(structuredClone(new Uint8Array(buffer, 1), { transfer: [buffer] }), buffer.detached);
for (const value of [buffer, new WeakMap(), new Proxy({}, {}), new URL('a:b')]) attempt(() => structuredClone(value));
