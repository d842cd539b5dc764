'use strict';
// What a thread knows about itself. A worker fills this in as it boots.

const native = require('./environment.native');

const identity = {
  /** @type {unknown} */
  parentPort: null,
  /** @type {unknown} */
  workerData: null,
  threadName: '',
  resourceLimits: {},
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
  sharesEnv: false,
};

/** A `process.env` whose variables are those of every thread that shares them. */
function sharedEnv() {
  const snapshot = () => Object.fromEntries(native.entries());
  /** @param {string | symbol} name @param {string} [value] */
  const set = (name, value) => {
    native.set(String(name), value);
    if (name === 'TZ') require('../process.native').setZoneVariable(value);
    return true;
  };
  identity.sharesEnv = true;
  return new Proxy(
    {},
    {
      get: (_, name) => Reflect.get(snapshot(), name),
      has: (_, name) => name in snapshot(),
      ownKeys: () => Object.keys(snapshot()),
      getOwnPropertyDescriptor: (_, name) => Object.getOwnPropertyDescriptor(snapshot(), name),
      set: (_, name, value) => set(name, `${value}`),
      deleteProperty: (_, name) => set(name),
    },
  );
}

module.exports = { identity, sharedEnv };
