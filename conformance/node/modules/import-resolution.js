// about: import takes URLs, guesses no extension, keeps one instance for each query, and checks attributes against the format.
// order: fixed
const url = 'export default import.meta.url;';
const long = 'long'.repeat(20);
const tree = require('./res/tree.js')({
  'a.mjs': url, 'link.mjs': '-> a.mjs', 'odd [#%~é].mjs': url, 'folder/other.js': '', 'text.txt': '', 'data.json': '\ufeff[1]', 'plain': url,
  'typed/package.json': { type: 'module' }, 'typed/a.js': 'export default typeof require;', 'typed/bare': url,
  'typed/node_modules/a.js': 'module.exports = typeof require;',
  'typed/old.js': 'require("fs");', 'old.mjs': 'module.exports = 1;',
  'meta.mjs': `const { resolve } = import.meta;
    export default [Object.keys(import.meta), import.meta.filename, import.meta.dirname, import.meta.main,
      resolve('./link.mjs'), resolve('./gone.mjs'), resolve('./folder'), resolve('fs'), resolve('https://example.com/a/../b')].join(' ');`,
  'meta-gone.mjs': 'import.meta.resolve("gone");',
  'missing-name.mjs': 'import { gone } from "./a.mjs";',
  [`${long}/has.mjs`]: 'export let a;', [`${long}/lacks.mjs`]: 'export {};',
  [`${long}/both.mjs`]: 'import { a } from "./has.mjs"; import { a as b } from "./lacks.mjs";',
});

(async () => {
  for (const specifier of [
    './a.mjs', './a.mjs?x=1#y', './link.mjs?z', './odd [%23%25~é].mjs', `${tree.root}/a.mjs`, `file://${tree.root}/folder/../a.mjs`,
    './a', './folder', './folder/', './a%2Fb.mjs', 'file://host/a.mjs', './text.txt', './data.json', './plain', './typed/a.js', './typed/bare',
    './typed/node_modules/a.js', './typed/old.js', './old.mjs', './meta.mjs', './meta-gone.mjs', './missing-name.mjs', 'node:gone', 'other:thing',
    'data:text/javascript,export default "a%20b"', 'data:text/javascript;base64,ZXhwb3J0IGRlZmF1bHQgMg==', 'data:text/plain,1',
    `./${long}/both.mjs`, 'data:text/javascript,export default "é%ff%"',
    'data:text/javascript,import "./a.mjs"', 'data:text/javascript,export { sep as default } from "path"',
  ]) {
    await tree.attemptImport(specifier);
  }
  const json = { with: { type: 'json' } };
  await tree.attemptImport('./data.json', json, (namespace) => [Object.keys(namespace), namespace.default === tree.require('./data.json')]);
  await tree.attemptImport('data:application/json,[3]', json);
  await tree.attemptImport('./a.mjs', json);
  await tree.attemptImport('./data.json', { with: { type: 'css' } });
  await tree.attemptImport('./a.mjs?fresh', { with: { mode: 'fast' } });
})();
