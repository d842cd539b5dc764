'use strict';
// `node:https`.

const { defineLazy } = require('#web/globals.js');
const { GLOBAL_AGENT_OPTIONS } = require('./http/agent.js');
const { ClientRequest, readRequest } = require('./http/request.js');
const { Agent } = require('./https/agent.js');

/** @param {unknown[]} args @returns {import('./http/types.js').Request} */
function request(...args) {
  const [options, callback] = readRequest(args);
  return new ClientRequest({ ...options, _defaultAgent: https.globalAgent }, callback);
}

const https = {
  Agent,
  /** @type {unknown} */
  globalAgent: undefined,
  /** @type {any} */
  Server: undefined,
  /** @param {unknown} [options] @param {unknown} [listener] */
  createServer: function (options, listener) {
    return new (require('./https/server.js').Server)(options, listener);
  },
  /** @param {unknown[]} args */
  get: (...args) => request(...args).end(),
  request,
};
defineLazy(https, 'globalAgent', () => new Agent(GLOBAL_AGENT_OPTIONS), true);
defineLazy(https, 'Server', () => require('./https/server.js').Server, true);

module.exports = https;
