'use strict';
// The agent of HTTPS. It pools sockets by their TLS options too, and remembers a session for each kind.

const { Agent: HttpAgent } = require('../http/agent.js');
const { defineClass } = require('../stream/base.js');

/** @import * as types from '../http/types.js' */
/** @typedef {types.Agent & Record<string, any>} Self */

/** What follows the name that HTTP gives, in Node's order. */
const NAMING_OPTIONS = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier
  privateKeyEngine`.split(/\s+/);

/** @this {Self} @param {types.AgentOptions & { maxCachedSessions?: number }} [options] @returns {unknown} */
function Agent(options) {
  if (!(/** @type {unknown} */ (this) instanceof Agent)) return Reflect.construct(Agent, [options]);
  Reflect.apply(HttpAgent, this, [
    { ...options, defaultPort: options?.defaultPort ?? 443, protocol: options?.protocol ?? 'https:' },
  ]);
  this.maxCachedSessions = options?.maxCachedSessions ?? 100;
  this._sessionCache = { map: {}, list: [] };
}

/** @type {ThisType<Self> & Record<string, (...args: any[]) => unknown>} */
const members = {
  createConnection(...args) {
    const [port, host] = args;
    const options = { ...args.find((each) => typeof each === 'object') };
    Object.assign(options, typeof port === 'number' && { port }, typeof host === 'string' && { host });
    const outside = require('../http/exchange-socket.js').connectOutside('https:', options);
    if (outside) return outside;
    const { _agentKey: key } = options;
    const callback = key === undefined ? args.find((each) => typeof each === 'function') : undefined;
    const socket = require('../tls.js').connect({ session: key && this._getSession(key), ...options }, callback);
    if (key === undefined) return socket;
    socket.on('session', (/** @type {Uint8Array} */ session) => this._cacheSession(key, session));
    return socket.once('close', (/** @type {boolean} */ hadError) => hadError && this._evictSession(key));
  },

  getName(options = {}) {
    const parts = NAMING_OPTIONS.map((name) => {
      const value = options[name];
      if (name === 'servername' && value === options.host) return '';
      return name === 'sigalgs' && value ? JSON.stringify(value) : `${value ?? ''}`;
    });
    return [HttpAgent.prototype.getName.call(this, options), ...parts].join(':');
  },

  _getSession(key) {
    return this._sessionCache.map[key];
  },

  _cacheSession(key, session) {
    const { map, list } = this._sessionCache;
    if (this.maxCachedSessions === 0) return;
    if (!map[key] && list.push(key) > this.maxCachedSessions) this._evictSession(list[0]);
    map[key] = session;
  },

  _evictSession(key) {
    const { map, list } = this._sessionCache;
    if (list.includes(key)) list.splice(list.indexOf(key), 1);
    delete map[key];
  },
};

module.exports = { Agent: /** @type {typeof HttpAgent} */ (defineClass(Agent, HttpAgent, members)) };
