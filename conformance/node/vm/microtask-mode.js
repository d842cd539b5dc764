// about: A context shares the microtask queue, unless it has one of its own, which runs only after each evaluation.
// order: fixed
const vm = require('node:vm');
const { log } = console;
const code = 'Promise.resolve().then(() => log(name + " then")); (async () => { await 0; log(name + " await"); })();';
Promise.resolve().then(() => log('main first'));
vm.runInNewContext(code, { log, name: 'shared' });
const own = vm.createContext({ log, name: 'own' }, { microtaskMode: 'afterEvaluate' });
vm.runInContext(code, own);
log('evaluated');
vm.runInContext('new Promise((resolve) => { release = resolve; }).then(() => log("own released"))', own);
own.release();
setTimeout(() => {
  log('timer');
  vm.runInContext('', own);
  process.on('unhandledRejection', (error) => log('unhandled', error.message));
  vm.runInNewContext('Promise.reject(new Error("from a context"))');
});
