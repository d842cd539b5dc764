// about: A buffered chunk is iterated in a microtask, one that is waited for takes a tick, and leaving early closes the generator.
// order: fixed
const { Readable } = require('node:stream');
async function* letters() {
  try {
    yield* ['a', 'b', 'c', 'd'];
  } finally {
    console.log('generator closed');
  }
}
function countMicrotasks() {
  let count = 0;
  (async () => {
    while (count < 20) await count++;
  })();
  return () => (count < 20 ? `after ${count} microtasks` : 'after a tick');
}
async function consume(source) {
  let elapsed = countMicrotasks();
  for await (const chunk of Readable.from(source)) {
    console.log(chunk, elapsed());
    elapsed = countMicrotasks();
    if (chunk === 'c') break;
  }
  await new Promise(setImmediate);
}
(async () => {
  await consume(['a', Promise.resolve('b')]);
  await consume(letters());
  await consume(['a', null]).catch((error) => console.log(error.code));
})();
