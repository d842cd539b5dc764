// about: The hooks of registerHooks see each require and import, newest first, and can replace URLs, formats and sources.
// order: fixed
import { createRequire, registerHooks } from 'node:module';
import { readFileSync } from 'node:fs';

const require = createRequire(import.meta.url);
const short = (url) => url?.replace(/^file:.*\//, '');
const attempt = async (work) => console.log(await (async () => work())().catch((error) => error.code ?? error.name));
const { both } = require('./res/dual/load.cjs');

const watcher = registerHooks({
  resolve(specifier, context, next) {
    const result = next(specifier, context);
    console.log('resolve', specifier, short(context.parentURL), context.conditions.join(), '->', short(result.url));
    return result;
  },
  load(url, context, next) {
    const result = next(url, context);
    console.log('load', short(url), '->', result.format);
    return result;
  },
});
for (const file of ['cjs.cjs', 'data.json', 'typed.ts']) require(`./res/${file}`);
for (const file of ['uses-esm.mjs', 'ambiguous.js', 'typed.ts?again', 'dual/cjs.cjs']) await import(`./res/${file}`);
require('os');
await import('node:path');
watcher.deregister();

const changer = registerHooks({
  resolve(specifier, context, next) {
    if (specifier === 'alias') return next('./res/cjs.cjs');
    if (specifier === 'dual') return next(specifier, { conditions: ['custom', ...context.conditions] });
    if (specifier.startsWith('made:')) return { url: specifier, shortCircuit: true };
    return specifier === 'forgetful' ? { url: 'made:x' } : next(specifier);
  },
  load(url, context, next) {
    if (url === 'made:esm') return { format: 'module', source: Buffer.from('export default 1'), shortCircuit: true };
    if (url === 'made:cjs') return { format: 'commonjs', source: 'exports.made = 2', shortCircuit: true };
    if (url === 'made:nothing') return { format: 'module', shortCircuit: true };
    if (url === 'made:strange') return { format: 'strange', source: '', shortCircuit: true };
    if (url === 'node:zlib') return { format: 'commonjs', source: 'exports.made = 3', shortCircuit: true };
    if (!url.endsWith('.txt')) return next(url);
    return { format: 'commonjs', source: `exports.name = ${JSON.stringify(readFileSync(new URL(url), 'utf8'))}`, shortCircuit: true };
  },
});
await attempt(() => [require('alias').name, short(`file:${require.resolve('alias')}`), short(import.meta.resolve('alias'))]);
await attempt(() => both('dual'));
await attempt(() => both('../note.txt'));
await attempt(() => [require('made:cjs'), require('node:zlib')]);
await attempt(async () => [(await import('made:esm')).default, (await import('made:cjs')).made]);
for (const specifier of ['forgetful', 'made:nothing', 'made:strange']) await attempt(() => import(specifier));
changer[Symbol.dispose]();
await attempt(() => import('alias'));
await attempt(() => registerHooks({ load: 1 }));
