// about: Requests queued on an async generator are all answered once it finishes, in order.
// order: fixed
const { measure, watch } = require('./res/tick-counter.js');

async function* once() {
  return 1;
}
async function* delegating() {
  yield* [1, 2];
}
const request = (generator, ...methods) => methods.forEach((method) => watch(generator[method](method)));

measure({
  'after a return statement': () => request(once(), 'next', 'next', 'throw', 'next'),
  'after an early return': () => request(once(), 'return', 'next', 'return', 'next'),
  'after an early throw': () => request(once(), 'throw', 'next', 'next'),
  'after a delegated return': () => request(delegating(), 'next', 'return', 'next'),
  'after a throw that the delegate lacks': () => request(delegating(), 'next', 'throw', 'next'),
});
