// about: The extension, the package's type and then the syntax decide how require runs a file.
// order: fixed
const tree = require('./res/tree.js')({
  'marked.js': '\ufeffmodule.exports = "a";\r\n', 'script.js': '#!/usr/bin/env node\nmodule.exports = "b"; // no newline',
  'marked.mjs': '\ufeffexport const a = 1;', 'marked.json': '\ufeff{"a": 1}', 'other.txt': 'module.exports = [this === exports, arguments.length]; return; throw 1;',
  'detected.js': 'export const a = 1;', 'meta.js': 'globalThis.seen = typeof import.meta;', 'shadows.js': 'const require = 1, module = 2;',
  'waits.js': 'await 1;', 'above.mjs': 'import "./waits.js"; console.log("never");',
  'default.mjs': 'export default 1; export let live = 1; export const bump = () => live++;',
  'flagged.mjs': 'export default 1; export const __esModule = false;', 'chosen.mjs': 'const a = [1]; export { a as "module.exports" };',
  'typed/package.json': { type: 'module' }, 'typed/a.js': 'globalThis.seen = typeof module;', 'typed/a.cjs': 'exports.a = 1;',
  'throws.mjs': 'throw new RangeError("run " + (globalThis.runs = (globalThis.runs ?? 0) + 1));',
  'throws.js': 'throw new RangeError("run " + ++globalThis.runs);',
  'ping.mjs': 'import "./pong.cjs";', 'pong.cjs': 'require("./ping.mjs");',
  'tick.cjs': 'require("./tock.mjs");', 'tock.mjs': 'import "./tick.cjs";',
  'left.mjs': 'import "./middle.cjs";', 'middle.cjs': 'require("./right.mjs");', 'right.mjs': 'import "./left.mjs";',
  'untyped/package.json': { type: 'commonjs' }, 'untyped/a.js': 'export {};', 'wrong.cjs': 'export {};', 'syntax.js': 'let let;', 'bad.json': '{',
  'escapes.js': '}); (function () {',
});

for (const name of [
  'marked.js', 'script.js', 'marked.mjs', 'marked.json', 'other.txt', 'detected.js', 'meta.js', 'shadows.js', 'default.mjs', 'flagged.mjs', 'chosen.mjs',
  'typed/a.js', 'typed/a.cjs', 'throws.mjs', 'throws.mjs', 'throws.js', 'throws.js', 'ping.mjs', 'tick.cjs', 'left.mjs', 'waits.js', 'above.mjs',
]) {
  tree.attempt(name, () => `${JSON.stringify(tree.require(`./${name}`))} ${globalThis.seen}`);
}
tree.require('./default.mjs').bump();
console.log(`live ${tree.require('./default.mjs').live}`);

process.removeAllListeners('warning');
for (const name of ['untyped/a.js', 'wrong.cjs', 'syntax.js', 'bad.json', 'escapes.js']) {
  try {
    tree.require(`./${name}`);
  } catch (error) {
    console.log(name, error.name, error.message.startsWith(`${tree.root}/${name}: `));
  }
}
