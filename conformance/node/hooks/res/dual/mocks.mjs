import { createRequire } from 'node:module';
import { mock } from 'node:test';

const require = createRequire(import.meta.url);
const show = (value) => console.log(JSON.stringify(value, (_, each) => (typeof each === 'function' ? 'function' : each)));
const attempt = async (work) => show(await (async () => work())().catch((error) => error.code ?? error.name));

process.on('warning', (warning) => warnings.push(`${warning.name}: ${warning.message}`));
const warnings = [];
const shapes = [
  {},
  { exports: { name: 'mock' } },
  { exports: { default: { own: 1 }, name: 'mock' } },
  { namedExports: { name: 'named' }, defaultExport: { own: 2 } },
  { defaultExport: 7 },
  { exports: { default: 7, name: 'mock' } },
];
for (const specifier of ['../esm.mjs', '../cjs.cjs', '../typed.ts', '../ambiguous.js', 'node:path', 'os', 'dual']) {
  console.log(specifier);
  for (const options of shapes) {
    const mocked = mock.module(specifier, structuredClone(options));
    await attempt(() => require(specifier));
    await attempt(() => import(specifier));
    mocked.restore();
    mocked.restore();
  }
  show([require(specifier).name, (await import(specifier)).name]);
}

console.log('cache');
for (const specifier of ['../esm.mjs', '../cjs.cjs', 'node:os']) {
  for (const cache of [false, true]) {
    const before = require(specifier);
    mock.module(specifier, { cache, exports: { name: 'mock' } });
    show([require(specifier) === require(specifier), (await import(specifier)) === (await import(specifier))]);
    mock.reset();
    show(require(specifier) === before);
  }
}

console.log('others');
mock.module('../data.json', { exports: { default: { name: 'mock' } } });
await attempt(() => require('../data.json'));
await attempt(() => import('../data.json', { with: { type: 'json' } }));
mock.module(new URL('../esm.mjs', import.meta.url), { exports: { name: 'by URL' } });
await attempt(() => import('../uses-esm.mjs'));
await attempt(() => mock.module('../esm.mjs'));
mock.restoreAll();
await attempt(() => import('../uses-esm.mjs'));
let reads = 0;
mock.module('../cjs.cjs', { exports: { get count() { return ++reads; } } });
const counter = require('../cjs.cjs');
show([reads, counter.count, counter.count]);
for (const given of [[5], ['./missing.js'], ['os', null], ['os', { cache: 1 }], ['os', { exports: 1 }], ['os', { exports: {}, defaultExport: 1 }]]) {
  await attempt(() => mock.module(...given));
}
await attempt(() => mock.method([], 5));
await attempt(() => mock.getter(counter, 'count', { getter: false }));
await new Promise(setImmediate);
show(warnings.filter((warning) => /mocking|mock.module/.test(warning)));
