// about: Stream helpers keep the order of chunks, and a failure of the source is not an unhandled rejection.
// order: fixed
const { Readable, compose } = require('node:stream');
const { setTimeout: sleep } = require('node:timers/promises');
(async () => {
  console.log(await Readable.from([3, 1, 2]).map((n) => sleep(n, n * 2), { concurrency: 3 }).toArray());
  console.log(await Readable.from([1, 2, 3, 4, 5]).drop(1).filter((n) => n % 2 === 0).flatMap((n) => [n, n]).take(3).reduce((a, b) => a + b));
  const failing = Readable.from((async function* () {
    yield 1;
    throw new Error('source');
  })());
  await failing.map((n) => sleep(5, n), { concurrency: 2 }).toArray().catch((error) => console.log(error.message));
  try {
    compose(Readable.from([]), Readable.from([]));
  } catch (error) {
    console.log(error.code);
  }
})();
