'use strict';
// `node:https`, as a client. TLS itself is outside the program: see `http/exchange-socket.js`.

const { defineLazy } = require('#web/globals.js');
const { Agent: HttpAgent, GLOBAL_AGENT_OPTIONS } = require('./http/agent.js');
const { ClientRequest, readRequest } = require('./http/request.js');
const { absentFunctions } = require('./modules/absent.js');
const { defineClass } = require('./stream/base.js');

/** @import * as types from './http/types.js' */

/** @this {types.Agent} @param {types.AgentOptions} [options] @returns {unknown} */
function Agent(options) {
  if (!(/** @type {unknown} */ (this) instanceof Agent)) return Reflect.construct(Agent, [options]);
  Reflect.apply(HttpAgent, this, [{ defaultPort: 443, protocol: 'https:', ...options }]);
}

/** @type {Partial<types.Agent>} */
const members = { createConnection: (options) => require('./http/exchange-socket.js').connect('https:', options) };

/** @param {unknown[]} args @returns {types.Request} */
function request(...args) {
  const [options, callback] = readRequest(args);
  return new ClientRequest({ ...options, _defaultAgent: https.globalAgent }, callback);
}

const https = {
  Agent: defineClass(Agent, HttpAgent, members),
  request,
  /** @param {unknown[]} args */
  get: (...args) => request(...args).end(),
  /** @type {unknown} */
  globalAgent: undefined,
  ...absentFunctions('https', ['createServer', 'Server']),
};
defineLazy(https, 'globalAgent', () => Reflect.construct(Agent, [GLOBAL_AGENT_OPTIONS]), true);

module.exports = https;
