'use strict';
// A page under `everytick test`. It has Mocha's globals from the start, and its tests run once it has loaded.

const { page } = require('#browser/tree/page.js');
const { cancelTimer, delayTask, queueTask } = require('#browser/tasks.native');
const mocha = require('./mocha.js');
const plan = require('./plan.js');

function launch() {
  const listen = /** @type {any} */ (globalThis).addEventListener.bind(globalThis);
  plan.adopt({
    exit: { code: undefined },
    defer: (callback) => void queueTask('timer', callback),
    setTimer(callback, delay) {
      const id = delayTask('timer', callback, delay);
      return () => cancelTimer(id);
    },
    catchUncaught(handler) {
      /** @param {any} event */
      const take = (event) => {
        if (event.defaultPrevented) return;
        event.preventDefault();
        handler(event.reason ?? event.error ?? event.message);
      };
      listen('error', take);
      listen('unhandledrejection', take);
    },
  });
  // A page that loads Mocha itself would replace these, and its tests would be hidden from us.
  for (const [name, value] of Object.entries(mocha.globals)) {
    Object.defineProperty(globalThis, name, { get: () => value, set() {}, configurable: true });
  }
  page.afterLoad = () => {
    plan.noteLoaded();
    mocha.run();
  };
}

module.exports = { launch };
