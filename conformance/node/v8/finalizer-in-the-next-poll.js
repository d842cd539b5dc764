// about: After gc(), a finalizer runs in the next poll, also for a value that only a dead key of a WeakMap held.
// order: fixed
require('v8').setFlagsFromString('--expose-gc');
const gc = require('vm').runInNewContext('gc');
const registry = new FinalizationRegistry((name) => console.log('finalized', name));
const map = new WeakMap();
const cases = {
  alone: (value) => value,
  'in a map': (value) => map.set({}, value),
  'with its key': (value, key = {}) => map.set(key, { value, key }),
  'in a chain': (value, first = {}, second = {}) => map.set(first, { first, second }).set(second, value),
};
function drop(name) {
  const value = {};
  cases[name](value);
  registry.register(value, name);
}
(async () => {
  for (const name of Object.keys(cases)) {
    await new Promise(setImmediate);
    drop(name);
    gc();
    await new Promise(setImmediate);
    console.log('a turn later');
  }
  require('v8').getHeapSnapshot();
})();
