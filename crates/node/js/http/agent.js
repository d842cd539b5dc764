'use strict';
// Assigns sockets to requests, and pools the free ones. Each step is a method, because packages override them.

const { defineLazy } = require('#web/globals.js');
const { unsupported } = require('#web/runtime.native');
const EventEmitter = require('../events.js');
const { validateNumber, validateOneOf, validateString } = require('../internal/validate.js');
const { ipFamily } = require('../net.native');
const { defineClass } = require('../stream/base.js');

/** @import * as types from './types.js' */

/** A free socket is closed this long before the server's keep-alive timeout. */
const KEEP_ALIVE_MARGIN = 1000;

/** The options of each request that waits for a socket. @type {WeakMap<types.Request, types.RequestOptions>} */
const waitingOptions = new WeakMap();

/** @template T @param {Record<string, T[]>} lists @param {string} name @param {T | undefined} item */
function remove(lists, name, item) {
  const index = item === undefined ? -1 : (lists[name]?.indexOf(item) ?? -1);
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
  return item;
}

/** @this {types.Agent} @param {types.AgentOptions} [given] @returns {unknown} */
function Agent(given) {
  if (!(/** @type {unknown} */ (this) instanceof Agent)) return Reflect.construct(Agent, [given]);
  Reflect.apply(EventEmitter, this, []);
  /** @type {types.AgentOptions} */
  const options = Object.assign(Object.create(null), given, { path: null });
  if (options.noDelay === undefined) options.noDelay = true;
  const hasProxy = Object.entries(options.proxyEnv ?? {}).some(
    ([name, value]) => value && /^https?_proxy$/i.test(name),
  );
  if (hasProxy) unsupported("The 'proxyEnv' option of an Agent", 'connect without a proxy');
  this.options = options;
  this.defaultPort = options.defaultPort ?? 80;
  this.protocol = options.protocol ?? 'http:';
  [this.requests, this.sockets, this.freeSockets] = [Object.create(null), Object.create(null), Object.create(null)];
  Object.assign(this, { keepAlive: options.keepAlive ?? false, keepAliveMsecs: options.keepAliveMsecs || 1000 });
  /** @type {number} */
  this.maxSockets = options.maxSockets || Reflect.get(Agent, 'defaultMaxSockets');
  this.maxFreeSockets = options.maxFreeSockets || 256;
  this.maxTotalSockets = options.maxTotalSockets ?? Infinity;
  this.scheduling = options.scheduling ?? 'lifo';
  this.totalSocketCount = 0;
  const { agentKeepAliveTimeoutBuffer: margin = NaN } = options;
  this.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : KEEP_ALIVE_MARGIN;
  validateOneOf(this.scheduling, 'scheduling', ['fifo', 'lifo']);
  validateNumber(this.maxTotalSockets, 'maxTotalSockets', 1);
  this.on('free', (socket, endpoint) => onFree(this, socket, endpoint));
}

/** @this {types.Socket} */
function onErrorWhileFree() {
  this.destroy().emit('agentRemove');
}

/** @param {types.Agent} agent @param {types.Socket} socket @param {types.RequestOptions} options */
function onFree(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) return socket.destroy();
  const next = remove(agent.requests, name, agent.requests[name]?.[0]);
  if (next) return assignSocket(agent, socket, next);
  const free = agent.freeSockets[name]?.length ?? 0;
  const hasRoom =
    agent.totalSocketCount <= agent.maxTotalSockets &&
    free + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets &&
    free < agent.maxFreeSockets;
  const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive && hasRoom;
  if (!isWanted || !agent.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  return (agent.freeSockets[name] ??= []).push(socket.once('error', onErrorWhileFree));
}

/** @param {types.Agent} agent @param {types.Socket} socket @param {types.Request} request */
function assignSocket(agent, socket, request) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout ?? 0)) socket.setTimeout(timeout);
}

/** @param {types.Agent} agent @param {types.Socket} socket @param {types.RequestOptions} options */
function watch(agent, socket, options) {
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close() {
      agent.totalSocketCount--;
      agent.removeSocket(socket, options);
    },
    timeout: () => agent.freeSockets[agent.getName(options)]?.includes(socket) && socket.destroy(),
    agentRemove() {
      agent.totalSocketCount--;
      agent.removeSocket(socket, options);
      for (const [name, listener] of listeners) socket.removeListener(name, listener);
    },
  });
  for (const [name, listener] of listeners) socket.on(name, listener);
}

/** @param {types.Agent} agent @param {types.Request} request @param {types.RequestOptions} given */
function optionsFor(agent, request, given) {
  const options = { ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (options.servername || options.servername === '') return options;
  const header = request.getHeader('host') || undefined;
  if (header !== undefined) validateString(header, 'options.headers.host');
  const name =
    header === undefined ? options.host : /^\[(.*)\]|^[^:]*/.exec(`${header}`)?.findLast((part) => part !== undefined);
  // RFC 6066 allows no address there.
  options.servername = name && !ipFamily(name) ? name : '';
  return options;
}

/** @type {ThisType<types.Agent> & Partial<types.Agent>} */
const members = {
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const rest = `${family === 4 || family === 6 ? `:${family}` : ''}${socketPath ? `:${socketPath}` : ''}`;
    return `${host || 'localhost'}:${port || ''}:${localAddress || ''}${rest}`;
  },

  createConnection(...args) {
    const { connect } = require('../net.js');
    const isOptions = typeof args[0] === 'object';
    return (isOptions && require('./exchange-socket.js').connectOutside('http:', args[0])) || connect(...args);
  },

  addRequest(request, given, port, localAddress) {
    const options = optionsFor(this, request, typeof given === 'string' ? { host: given, port, localAddress } : given);
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => !socket.destroyed) ?? [];
    const socket = remove(this.freeSockets, name, usable.at(this.scheduling === 'fifo' ? 0 : -1));
    const busy = (this.sockets[name] ??= []);
    if (socket) {
      this.reuseSocket(socket, request);
      assignSocket(this, socket, request);
      busy.push(socket);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (error, made) =>
        made && !error ? assignSocket(this, made, request) : request.onSocket(made, error),
      );
    } else {
      waitingOptions.set(request, options);
      (this.requests[name] ??= []).push(request);
    }
  },

  createSocket(request, given, callback) {
    const options = optionsFor(this, request, given);
    Object.assign(options, {
      timeout: request.timeout ?? this.options.timeout,
      encoding: null,
      _agentKey: this.getName(options),
    });
    if (this.keepAlive)
      Object.assign(options, { keepAlive: this.keepAlive, keepAliveInitialDelay: this.keepAliveMsecs });
    let isDone = false;
    /** @type {types.OnSocket} */
    const done = (error, socket) => {
      if (isDone) return;
      isDone = true;
      if (error || !socket) return callback(error);
      (this.sockets[this.getName(options)] ??= []).push(socket);
      this.totalSocketCount++;
      watch(this, socket, options);
      callback(null, socket);
    };
    const socket = this.createConnection(options, done);
    if (socket) done(null, socket);
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    // Under `maxTotalSockets`, a request for another host may be waiting with no socket of its own to wait for.
    const starved = () => Object.keys(this.requests).find((other) => !this.sockets[other]?.length) ?? name;
    const next = (this.requests[name] ?? this.requests[starved()])?.[0];
    const wanted = next && waitingOptions.get(next);
    if (!wanted) return;
    this.createSocket(next, wanted, (error, made) => {
      if (error) remove(this.requests, this.getName(wanted), next)?.onSocket(undefined, error);
      else made?.emit('free');
    });
  },

  keepSocketAlive(socket) {
    const response = /** @type {types.Request} */ (socket._httpMessage)?.res;
    const hint = /^timeout=(\d+)/.exec(response?.headers['keep-alive'])?.[1];
    const allowed = hint === undefined ? Infinity : Number(hint) * 1000 - this.agentKeepAliveTimeoutBuffer;
    const timeout = Math.min(this.options.timeout ?? 0, Math.max(allowed, 0));
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.removeListener('error', onErrorWhileFree).ref();
  },

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
};

Object.assign(Agent, { defaultMaxSockets: Infinity });

module.exports = {
  Agent: /** @type {new (options?: types.AgentOptions) => types.Agent} */ (defineClass(Agent, EventEmitter, members)),
  /** @type {types.AgentOptions} */
  GLOBAL_AGENT_OPTIONS: { keepAlive: true, scheduling: 'lifo', timeout: 5000 },
  /** Holds `http.globalAgent`, which a program may replace. */
  defaults: /** @type {{ agent: types.Agent }} */ ({}),
};
defineLazy(module.exports.defaults, 'agent', () => new module.exports.Agent(module.exports.GLOBAL_AGENT_OPTIONS));
