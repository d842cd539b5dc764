// about: Array.fromAsync awaits each step, and closes its iterator only after an error, waiting for it.
// order: fixed
const { measure, note, watch } = require('./res/tick-counter.js');

const source = (symbol, step) => ({
  [symbol]() {
    let index = 0;
    return { next: () => step(index++), return: () => (note('closed'), {}) };
  },
});
const two = (index) => ({ done: index === 2, value: index });
const fail = () => Promise.reject('no');

measure({
  async: () => watch(Array.fromAsync(source(Symbol.asyncIterator, two))),
  sync: () => watch(Array.fromAsync(source(Symbol.iterator, two))),
  mapped: () => watch(Array.fromAsync(source(Symbol.iterator, two), async (value, index) => value + index)),
  'array-like': () => watch(Array.fromAsync({ length: 2, 0: Promise.resolve('a') })),
  'failed mapper': () => watch(Array.fromAsync(source(Symbol.asyncIterator, two), fail)),
  'failed next': () => watch(Array.fromAsync(source(Symbol.asyncIterator, fail))),
  'rejected element': () => watch(Array.fromAsync(source(Symbol.iterator, () => ({ value: fail() })))),
  'nothing to iterate': () => watch(Array.fromAsync(null)),
});
