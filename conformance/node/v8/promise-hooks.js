// about: Promise hooks hear of each promise, of its parent, of each reaction and of each settling.
// order: fixed
const [names, lines] = [new Map(), []];
const name = (promise) => promise && (names.get(promise) ?? names.set(promise, names.size + 1).get(promise));
const note = (kind) => (promise, parent) => lines.push([kind, name(promise), name(parent)].join(' ').trim());
const stop = require('node:v8').promiseHooks.createHook(Object.fromEntries(['init', 'before', 'after', 'settled'].map((kind) => [kind, note(kind)])));
Promise.reject(1).catch(() => {}).then(() => {});
setImmediate(() => {
  stop();
  console.log(lines.join('\n'));
});
