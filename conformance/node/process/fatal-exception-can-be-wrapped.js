// about: Each uncaught error goes through process._fatalException, in the context in which it was thrown.
// order: fixed
const storage = new (require('async_hooks').AsyncLocalStorage)();
const original = process._fatalException;
process._fatalException = (error, isFromPromise) => {
  console.log(error.message, isFromPromise, storage.getStore());
  console.log('gives', original.call(process, error, isFromPromise));
};
process.on('uncaughtException', (error, origin) => console.log('event', origin));

storage.run('in a promise', () => Promise.reject(new Error('rejected')));
storage.run('in an immediate', () =>
  setImmediate(() => {
    throw new Error('thrown');
  }),
);
