// about: A rejection from an EventTarget listener is an uncaught exception, not an unhandled rejection.
// order: fixed
process.on('uncaughtException', (error, origin) => console.log(origin, error.message));
const target = new EventTarget();
const reject = (message) => async () => {
  throw new Error(message);
};
target.addEventListener('ping', reject('function'));
target.addEventListener('ping', { handleEvent: reject('object') });
target.dispatchEvent(new Event('ping'));
queueMicrotask(() => process.nextTick(() => console.log('later tick')));
