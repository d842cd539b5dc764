'use strict';
// `node:http2`.

const { URL } = require('#web/url.js');
const { constants } = require('./http2/constants.js');
const { http2Error } = require('./http2/errors.js');
const { sensitiveHeaders } = require('./http2/headers.js');
const { Http2ServerRequest } = require('./http2/server-request.js');
const { Http2ServerResponse } = require('./http2/server-response.js');
const { Http2SecureServer, Http2Server, sessionOptions } = require('./http2/server.js');
const { ClientHttp2Session, ServerHttp2Session } = require('./http2/session.js');
const { getDefaultSettings, getPackedSettings, getUnpackedSettings } = require('./http2/settings.js');
const { invalidArgType } = require('./internal/errors.js');
const net = require('./net.js');

/** @param {any} authority @param {any} [given] @param {(session: unknown) => void} [listener] */
function connect(authority, given, listener) {
  if (typeof given === 'function') [given, listener] = [undefined, given];
  const options = sessionOptions(given);
  const url = typeof authority === 'string' ? new URL(authority) : authority;
  if (typeof url !== 'object' || url === null)
    throw invalidArgType('authority', ['string', 'Object', 'URL'], authority);
  const protocol = url.protocol || options.protocol || 'https:';
  const port = `${url.port || (protocol === 'http:' ? 80 : 443)}`;
  const host = url.hostname?.replace(/^\[|\]$/g, '') || url.host || 'localhost';
  let socket;
  if (typeof options.createConnection === 'function') socket = options.createConnection(url, options);
  else if (protocol === 'http:') socket = net.connect({ port, host, ...options });
  else if (protocol === 'https:') {
    const servername = options.servername ?? (net.isIP(host) ? undefined : host);
    const ALPNProtocols = options.ALPNCallback
      ? undefined
      : ['h2', ...(options.allowHTTP1 === true ? ['http/1.1'] : [])];
    socket = require('./tls.js').connect({ port, host, ...options, servername, ALPNProtocols });
  } else throw http2Error('UNSUPPORTED_PROTOCOL', protocol);
  const name = options.servername || (net.isIPv6(host) ? `[${host}]` : host);
  const session = new ClientHttp2Session(options, socket, protocol.slice(0, -1), `${name}:${port}`);
  return typeof listener === 'function' ? session.once('connect', listener) : session;
}

/** @param {unknown} authority @param {unknown} [options] */
const connectAsPromise = (authority, options) =>
  new Promise((resolve, reject) => {
    const session = connect(authority, options, () => resolve(session.off('error', reject))).once('error', reject);
  });
Object.defineProperty(connect, Symbol.for('nodejs.util.promisify.custom'), { value: connectAsPromise });

module.exports = {
  connect,
  constants,
  /** @param {unknown} [options] @param {unknown} [onRequest] */
  createServer: (options, onRequest) =>
    typeof options === 'function' ? new Http2Server({}, options) : new Http2Server(options, onRequest),
  /** @param {unknown} [options] @param {unknown} [onRequest] */
  createSecureServer: (options, onRequest) => new Http2SecureServer(options, onRequest),
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  /** @param {unknown} socket @param {unknown} [options] */
  performServerHandshake: (socket, options) => new ServerHttp2Session(sessionOptions(options), socket),
  sensitiveHeaders,
  Http2ServerRequest,
  Http2ServerResponse,
};
