// about: Bluebird drains its own queue, maps with a limit and times out.
// order: fixed
const Bluebird = require('bluebird');
Bluebird.resolve().then(() => console.log('bluebird'));
Promise.resolve().then(() => console.log('native'));
process.nextTick(() => console.log('tick'));
Bluebird.map([1, 2, 3], (n) => Bluebird.delay(2, n * n), { concurrency: 2 })
  .tap(console.log)
  .then(() => new Bluebird(() => {}).timeout(5))
  .catch(Bluebird.TimeoutError, (error) => console.log(error.message));
