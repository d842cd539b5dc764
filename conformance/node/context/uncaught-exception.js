// about: An uncaughtException listener sees the store of the callback that threw, and later callbacks do not.
// order: fixed
const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();
const ways = [
  process.nextTick,
  queueMicrotask,
  setImmediate,
  setTimeout,
  (callback) => require('node:fs').stat('.', callback),
];

function next() {
  const schedule = ways.shift();
  storage.run(ways.length, () =>
    schedule?.(() => {
      throw new Error('thrown');
    }),
  );
}

process.on('uncaughtException', () => {
  console.log('store', storage.getStore());
  setImmediate(next);
});
process.on('exit', () => console.log('at exit', storage.getStore()));
next();
