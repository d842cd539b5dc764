'use strict';
// `node:http`.

const { defineLazy } = require('#web/globals.js');
const { methods } = require('./http.native');
const { Agent, defaults } = require('./http/agent.js');
const { validateHeaderName, validateHeaderValue } = require('./http/fields.js');
const { IncomingMessage } = require('./http/incoming.js');
const { OutgoingMessage } = require('./http/outgoing.js');
const { options: settings } = require('./internal/options.js');
const { ClientRequest } = require('./http/request.js');
const { ServerResponse } = require('./http/response.js');
const { Server, connectionListener } = require('./http/server.js');
const { STATUS_CODES } = require('./http/statuses.js');
const { absentFunctions } = require('./modules/absent.js');

// Old code calls the factories with `new`, so they are ordinary functions.
const http = {
  _connectionListener: connectionListener,
  METHODS: methods().toSorted(),
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  /** @param {unknown[]} args */
  createServer: function (...args) {
    return new Server(...args);
  },
  /** @param {unknown[]} args */
  request: function (...args) {
    return new ClientRequest(...args);
  },
  /** @param {unknown[]} args */
  get: function (...args) {
    return new ClientRequest(...args).end();
  },
  validateHeaderName,
  validateHeaderValue,
  get maxHeaderSize() {
    return settings.maxHttpHeaderSize;
  },
  get globalAgent() {
    return defaults.agent;
  },
  set globalAgent(agent) {
    defaults.agent = agent;
  },
  /** @param {number} max */
  setMaxIdleHTTPParsers(max) {
    require('./internal/validate.js').validateInteger(max, 'max', 1);
    require('./_http_common.js').parsers.max = max;
  },
  ...absentFunctions('http', ['setGlobalProxyFromEnv']),
};
for (const name of ['WebSocket', 'CloseEvent', 'MessageEvent']) {
  defineLazy(http, name, () => Reflect.get(require('./websocket.js'), name), true);
}

module.exports = http;
