// about: A captured rejection becomes an error event on a tick after a microtask; the leak warning comes once, on a tick.
// order: fixed
const { EventEmitter, errorMonitor } = require('node:events');
process.on('warning', ({ name, message, count }) => console.log(name, count, message));
const emitter = new EventEmitter({ captureRejections: true }).setMaxListeners(1);
emitter.on(errorMonitor, (error) => console.log('monitor', error.message));
emitter.on('error', (error) => console.log('error', error.message));
emitter.on('work', async () => {
  throw new Error('rejected');
});
emitter.on('work', () => {}).on('work', () => {});
emitter.emit('work');
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => {
  console.log('microtask');
  process.nextTick(() => console.log('tick from the microtask'));
});
try {
  new EventEmitter().emit('error', { plain: true });
} catch ({ code, message, context }) {
  console.log(code, message, context);
}
