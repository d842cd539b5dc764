'use strict';
// A page under `everytick test`. It has Mocha's globals from the start, and its tests run once it has loaded.

const mocha = require('#web/testing/mocha.js');
const plan = require('#web/testing/plan.js');
const { page } = require('./tree/page.js');
const { cancelTimer, delayTask, queueTask } = require('./tasks.native');

function prepareTests() {
  const listen = /** @type {any} */ (globalThis).addEventListener.bind(globalThis);
  plan.platform.defer = (callback) => void queueTask('timer', callback);
  plan.platform.setTimer = (callback, delay) => {
    const id = delayTask('timer', callback, delay);
    return () => cancelTimer(id);
  };
  plan.platform.catchUncaught = (handler) => {
    /** @param {any} event */
    const take = (event) => {
      if (event.defaultPrevented) return;
      event.preventDefault();
      handler(event.reason ?? event.error ?? event.message);
    };
    listen('error', take);
    listen('unhandledrejection', take);
  };
  plan.adopt();
  // A page that loads Mocha itself would replace these, and its tests would be hidden from us.
  for (const [name, value] of Object.entries(mocha.globals)) {
    Object.defineProperty(globalThis, name, { get: () => value, set() {}, configurable: true });
  }
  page.afterLoad = () => {
    plan.noteLoaded();
    mocha.run();
  };
}

module.exports = { prepareTests };
