'use strict';
// `node:net`.

const { defineLazy } = require('#web/globals.js');
const { validateBoolean, validateInteger } = require('./internal/validate.js');
const { absentFunctions } = require('./modules/absent.js');
const { ipFamily } = require('./net.native');
const { readEndpoint } = require('./net/endpoints.js');
const { Server } = require('./net/server.js');
const { Socket } = require('./net/socket.js');
const { defaults } = require('./net/socket-state.js');

/** @param {...unknown} args */
function connect(...args) {
  const normalized = readEndpoint(args);
  const [endpoint] = normalized;
  const socket = new Socket(endpoint);
  if (endpoint.timeout) socket.setTimeout(endpoint.timeout);
  return socket.connect(normalized);
}

/** @param {unknown} text */
const isIP = (text) => ipFamily(String(text));

module.exports = {
  connect,
  createConnection: connect,
  /** @param {unknown} [options] @param {unknown} [listener] */
  createServer: function (options, listener) {
    return new Server(options, listener);
  },
  isIP,
  /** @param {unknown} text */
  isIPv4: (text) => isIP(text) === 4,
  /** @param {unknown} text */
  isIPv6: (text) => isIP(text) === 6,
  Server,
  Socket,
  Stream: Socket,
  ...absentFunctions('net', ['BoundSocket']),
  _normalizeArgs: readEndpoint,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    validateInteger(value, 'value', 1, 2 ** 31 - 1);
    defaults.attemptTimeout = Math.max(value, 10);
  },
};
for (const name of /** @type {const} */ (['BlockList', 'SocketAddress'])) {
  defineLazy(module.exports, name, () => require('./net/block-list.js')[name], true);
}
