'use strict';
// The connections of `fetch`. As in undici, one that has been used waits for an immediate before it is free, and for
// another before it is used again, so that a server's close is seen first.

const { setImmediate } = require('../timers.js');

/** @import { Agent, OnSocket, Socket } from '../http/types.js' */

/** @type {Record<string, Agent>} By protocol. */
const agents = {};

/** @type {Agent['addRequest']} @this {Agent} */
function addRequest(request, options) {
  const name = this.getName(options);
  /** @type {OnSocket} */
  const assignSocket = (error, made) => request.onSocket(made, error);
  const socket = this.freeSockets[name]?.shift()?.ref();
  if (!socket) return this.createSocket(request, options, assignSocket);
  setImmediate(() => {
    if (!socket.writable) return this.createSocket(request, options, assignSocket);
    (this.sockets[name] ??= []).push(socket.setTimeout(request.timeout ?? 0));
    this.reuseSocket(socket, request);
    assignSocket(null, socket);
  });
}

/** @param {string} protocol */
function createAgent(protocol) {
  const { Agent } = protocol === 'https:' ? require('../https.js') : require('../http/agent.js');
  /** @type {Agent} */
  const agent = Reflect.construct(/** @type {Function} */ (Agent), [{ keepAlive: true, timeout: 4000 }]);
  const [onFree] = agent.listeners('free');
  agent.removeAllListeners('free').on('free', (/** @type {Socket} */ socket, options) => {
    socket.on('error', ignore);
    setImmediate(() => onFree(socket.off('error', ignore), options));
  });
  return Object.assign(agent, { addRequest });
}

function ignore() {}

/** @param {string} protocol */
const agentFor = (protocol) => (agents[protocol] ??= createAgent(protocol));

module.exports = { agentFor };
