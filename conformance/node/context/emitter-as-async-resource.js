// about: the listeners of an EventEmitterAsyncResource run in the context in which it was made
// order: fixed
const { AsyncLocalStorage } = require('node:async_hooks');
const { EventEmitterAsyncResource } = require('node:events');
const storage = new AsyncLocalStorage();
class Pool extends EventEmitterAsyncResource {}
const pool = storage.run('made', () => new Pool());
pool.on('task', (number) => console.log(number, storage.getStore()));
console.log(storage.run('emitted', () => pool.emit('task', 1)), pool.asyncResource.eventEmitter === pool, typeof pool.asyncId);
try {
  new EventEmitterAsyncResource();
} catch (error) {
  console.log(error.code);
}
