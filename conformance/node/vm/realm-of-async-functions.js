// about: An async function makes its promises in its own realm, whoever calls or resumes it.
// order: fixed
const vm = require('vm');
const context = vm.createContext({ log: console.log });
const foreign = vm.runInContext(`async (outer) => { await outer; for (const n of [1, 2, 3]) { await Promise.resolve(); log('function', n); } }`, context);
const generate = vm.runInContext(`(async function* (outer) { await outer; for (const n of [1, 2, 3]) { await Promise.resolve(); log('generator', n); } })`, context);
const { promise, resolve } = Promise.withResolvers();
console.log(foreign(promise) instanceof Promise, generate(promise).next() instanceof Promise);
resolve();
(async () => {
  for (let turn = 0; turn < 9; turn++) console.log('turn', await turn);
})();
