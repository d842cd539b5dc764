// Runs `main` in a worker that has --experimental-vm-modules, and prints what it logs.
const vm = require('node:vm');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const { format } = require('node:util');

module.exports = (file, main) => {
  if (isMainThread) {
    new Worker(file, { execArgv: ['--experimental-vm-modules', '--no-warnings'] }).on('message', console.log);
    return;
  }
  const log = (...values) => parentPort.postMessage(format(...values));
  const attempt = async (action) => {
    try {
      log('gives', await action());
    } catch (error) {
      log(error.name, error.code, error.message);
    }
  };
  const ticks = async (start) => {
    let count = 0;
    let isDone = false;
    start().then(() => (isDone = true), () => (isDone = true));
    for (; !isDone; count++) await null;
    return count;
  };
  main({ vm, log, attempt, ticks });
};
