'use strict';
// `tls.connect`: a client's socket, and the check of the server's certificate before any data is sent.

const { invalidArgValue } = require('../internal/errors.js');
const processObject = require('../internal/process-object.js');
const { validateFunction, validateNumber } = require('../internal/validate.js');
const { emitWarning } = require('../internal/warnings.js');
const { ipFamily } = require('../net.native');
const { readEndpoint } = require('../net/endpoints.js');
const { settings } = require('./context.js');
const { connectionReset } = require('./errors.js');
const { TlsState } = require('./socket-state.js');
const { TLSSocket } = require('./socket.js');

/** @import { Options, Socket } from './types.js' */

let hasWarned = false;

function rejectsByDefault() {
  if (processObject.get().env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarned) {
    emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests insecure by disabling certificate verification.",
    );
  }
  hasWarned = true;
  return false;
}

/** @param {Socket} socket @param {Options} options */
function onSecure(socket, options) {
  const state = TlsState.of(socket);
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  const error =
    state.verify(host) ??
    (!socket.isSessionReused() && options.checkServerIdentity(host, socket.getPeerCertificate(true)));
  socket.authorized = !error;
  if (error) socket.authorizationError = error.code || error.message;
  if (error && options.rejectUnauthorized !== false) return void socket.destroy(error);
  socket.secureConnecting = false;
  socket.emit('secureConnect');
  state.isVerified = true;
  if (state.untoldSession) socket.emit('session', state.untoldSession);
}

/** @param {any[]} args @returns {Socket} */
function connect(...args) {
  const [endpoint, callback] = readEndpoint(args);
  const { checkServerIdentity, DEFAULT_CIPHERS: ciphers } = settings;
  /** @type {Options} */
  const options = {
    rejectUnauthorized: rejectsByDefault(),
    ciphers,
    checkServerIdentity,
    minDHSize: 1024,
    ...endpoint,
  };
  Object.assign(
    options,
    args.slice(1, 3).find((each) => typeof each === 'object' && each !== null),
  );
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && ipFamily(`${options.servername}`)) {
    throw invalidArgValue(
      'options.servername',
      options.servername,
      'Setting the TLS ServerName to an IP address is not permitted.',
    );
  }
  const secureContext = options.secureContext || settings.createSecureContext(options);
  const rejectUnauthorized = options.rejectUnauthorized !== false;
  const socket = new TLSSocket(options.socket, {
    ...options,
    secureContext,
    rejectUnauthorized,
    isServer: false,
    handshakeTimeout: 0,
  });
  if (callback) socket.once('secureConnect', callback);
  if (!options.socket && options.timeout) socket.setTimeout(options.timeout);
  if (!options.socket) socket.connect(options, socket._start);
  socket._releaseControl();
  if (options.session) socket.setSession(options.session);
  if (options.servername) socket.setServername(options.servername);
  const onEarlyEnd = () => {
    if (socket._hadError) return;
    const { path, host, port, localAddress } = options;
    const error = connectionReset('Client network socket disconnected before secure TLS connection was established');
    socket.destroy(Object.assign(error, { path, host, port, localAddress }));
  };
  socket.prependListener('end', onEarlyEnd).on('secure', () => onSecure(socket.off('end', onEarlyEnd), options));
  if (options.socket) socket._start();
  return socket;
}

module.exports = { connect };
