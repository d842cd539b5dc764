'use strict';
// OpenSSL's errors for TLS, as Node shows them.

const ALERTS = {
  closeNotify: 0,
  handshakeFailure: 40,
  protocolVersion: 70,
  certificateRequired: 116,
  noApplicationProtocol: 120,
};

/** @type {Record<number, string>} */
const ALERT_REASONS = {
  10: 'ssl/tls alert unexpected message',
  20: 'ssl/tls alert bad record mac',
  40: 'ssl/tls alert handshake failure',
  42: 'ssl/tls alert bad certificate',
  45: 'ssl/tls alert certificate expired',
  46: 'ssl/tls alert certificate unknown',
  47: 'ssl/tls alert illegal parameter',
  48: 'tlsv1 alert unknown ca',
  50: 'tlsv1 alert decode error',
  70: 'tlsv1 alert protocol version',
  80: 'tlsv1 alert internal error',
  112: 'tlsv1 unrecognized name',
  116: 'tlsv13 alert certificate required',
  120: 'tlsv1 alert no application protocol',
};

/** @type {Record<string, number>} */
const NUMBERS = {
  'http request': 156,
  'https proxy request': 155,
  'no application protocol': 235,
  'no cipher match': 185,
  'no protocols available': 191,
  'no shared cipher': 193,
  'no suitable signature algorithm': 118,
  'peer did not return a certificate': 199,
  'unexpected message': 244,
  'unsupported protocol': 258,
  'wrong ssl version': 266,
  'wrong version number': 267,
};

/** @param {string} reason */
function sslError(reason, number = NUMBERS[reason] ?? 0) {
  const code = `ERR_SSL_${reason.toUpperCase().replaceAll(' ', '_')}`;
  const message = `error:0A${number.toString(16).toUpperCase().padStart(6, '0')}:SSL routines::${reason}`;
  return Object.assign(new Error(message), { library: 'SSL routines', reason, code });
}

/** @param {number} alert */
function alertError(alert) {
  const error = sslError(ALERT_REASONS[alert] ?? 'unknown alert', 1000 + alert);
  return Object.assign(error, { message: `${error.message}:SSL alert number ${alert}` });
}

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = { ALERTS, alertError, connectionReset, sslError };
