'use strict';
// Real TLS, by rustls. It resumes no session.

const { Buffer } = require('../buffer.js');
const native = require('../tls.native');
const { toBase64 } = require('./trust.js');

/** @import { Answer, Engine, Event, Offer } from './types.js' */

let lastId = 0;

/** @param {Uint8Array} bytes */
const toText = (bytes) => Buffer.from(bytes).toString('latin1');

/** @param {Offer['context']} context @param {Offer['context']} credentials @param {string[]} protocols @returns {native.Settings} */
function settingsOf({ versions, suites }, credentials, protocols) {
  const [identity] = credentials.usableIdentities;
  const chain = identity && credentials.chainToSend(identity).map((each) => Buffer.from(each, 'base64'));
  return {
    versions,
    suites: suites.map(({ number }) => number),
    protocols: protocols.map((name) => Buffer.from(name, 'latin1')),
    identity: identity && [chain, identity.key.export({ type: 'pkcs8', format: 'der' })],
  };
}

/** @param {native.Event} event @returns {Event} */
function translate(event) {
  if (event[0] === 'hello') return ['hello', event[1], event[2].map(toText)];
  if (event[0] !== 'established') return event;
  const [, version, suite, protocol, chain] = event;
  return ['established', { version, suite, protocol: protocol && toText(protocol), peerChain: chain.map(toBase64) }];
}

/** @implements {Engine} */
class RealEngine {
  #id = ++lastId;
  /** @type {Event[]} */
  #events = [];

  /** @param {boolean} isServer */
  constructor(isServer) {
    if (isServer) native.openServer(this.#id);
  }

  /** @param {Offer} offer */
  connect({ context, protocols, serverName }) {
    native.openClient(this.#id, settingsOf(context, context, protocols), serverName);
    this.receive(new Uint8Array());
  }

  /** @param {Answer} answer */
  accept({ context, credentials, protocol, requiresCertificate }) {
    // No client can offer the empty name, so rustls refuses the connection.
    const protocols = protocol === undefined ? [] : [protocol ?? ''];
    native.accept(this.#id, { ...settingsOf(context, credentials, protocols), requiresCertificate });
    this.receive(new Uint8Array());
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.#events.push(...native.receive(this.#id, bytes).map(translate));
  }

  next() {
    return this.#events.shift();
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    native.send(this.#id, bytes);
  }

  end() {
    native.end(this.#id);
  }

  takeOutput() {
    const bytes = native.takeOutput(this.#id);
    return bytes.length > 0 ? bytes : undefined;
  }

  /** @param {number} length @param {string} label @param {Uint8Array} [context] */
  exportKeyingMaterial(length, label, context) {
    return native.exportKeyingMaterial(this.#id, length, label, context);
  }

  release() {
    native.release(this.#id);
  }
}

module.exports = { RealEngine };
