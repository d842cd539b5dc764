'use strict';
// Simulated TLS: the records, flights and alerts of the real one, with nothing encrypted. A handshake message is a line
// of JSON. All state is in the heap, so a snapshot holds it.

const { fillRandom, peekNow, timeOrigin } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { TLS_1_3, suiteOf } = require('./ciphers.js');
const { isRsa } = require('./context.js');
const { ALERTS } = require('./errors.js');

/** @import { Agreement, Answer, Engine, Event, Offer } from './types.js' */

const [ALERT, HANDSHAKE, DATA] = [21, 22, 23];
const [HEADER_SIZE, LONGEST_RECORD] = [5, 16 * 1024];
const UNEXPECTED_MESSAGE = 10;
const EMPTY = new Uint8Array();

const now = () => timeOrigin() + peekNow();

function randomName() {
  const bytes = Buffer.alloc(16);
  fillRandom(bytes);
  return bytes.toString('hex');
}

/** @param {Uint8Array | string} text @returns {any} Nothing, unless it is JSON. */
function parse(text) {
  try {
    return JSON.parse(Buffer.from(text).toString());
  } catch {
    return undefined;
  }
}

/** @implements {Engine} */
class SimulatedEngine {
  /** @type {Uint8Array} */
  #input = EMPTY;
  /** @type {Uint8Array[]} */
  #output = [];
  /** @type {Event[]} */
  #events = [];
  /** The start of a handshake message. */
  #text = '';
  /** Takes the next handshake message. None while the owner thinks, or after a failure. @type {((message: any) => void) | undefined} */
  #expect = (hello) => this.#onClientHello(hello);
  /** @type {any} */
  #hello;
  #isEstablished = false;

  /** @param {Offer} offer */
  connect(offer) {
    const { context, serverName, protocols, wantsStatus } = offer;
    if (context.versions.length === 0) return this.#fail('no protocols available');
    const session = offer.session && parse(offer.session);
    const suites = context.suites.map(({ number }) => number);
    this.#hello = {
      versions: context.versions,
      suites,
      serverName,
      protocols,
      wantsStatus,
      ticket: session?.ticket,
      random: randomName(),
    };
    this.#say(this.#hello);
    this.#expect = (reply) => this.#onServerHello(reply, offer, session?.peerChain);
  }

  /** @param {any} hello */
  #onClientHello(hello) {
    if (![hello.versions, hello.suites, hello.protocols].every(Array.isArray))
      return this.#fail('unexpected message', UNEXPECTED_MESSAGE);
    [this.#hello, this.#expect] = [hello, undefined];
    this.#events.push(['hello', hello.serverName, hello.protocols, hello.wantsStatus]);
  }

  /** @param {Answer} answer */
  accept({ context, credentials, protocol, requiresCertificate, status }) {
    const hello = this.#hello;
    const version = context.versions.findLast((each) => hello.versions.includes(each));
    if (!version) return this.#fail('unsupported protocol', ALERTS.protocolVersion);
    const choice = chooseSuite(context, credentials, version, hello.suites);
    if (!choice) {
      const lacksKey = version === TLS_1_3 && credentials.usableIdentities.length === 0;
      return this.#fail(lacksKey ? 'no suitable signature algorithm' : 'no shared cipher', ALERTS.handshakeFailure);
    }
    if (protocol === null) return this.#fail('no application protocol', ALERTS.noApplicationProtocol);
    const keyName = context.getTicketKeys().toString('hex', 0, 16);
    const isResumed =
      hello.ticket?.keyName === keyName && hello.ticket.version === version && now() <= hello.ticket.expires;
    const agreed = { version, suite: choice.suite, protocol, isResumed };
    const asksForCertificate = requiresCertificate !== undefined && !isResumed;
    const chain = isResumed ? [] : credentials.chainToSend(choice.identity);
    this.#say({ ...agreed, chain, asksForCertificate, status: status && Buffer.from(status).toString('base64') });
    this.#expect = ({ chain: sent }) => {
      if (!Array.isArray(sent)) return this.#fail('unexpected message', UNEXPECTED_MESSAGE);
      if (asksForCertificate && requiresCertificate && sent.length === 0) {
        return this.#fail(
          'peer did not return a certificate',
          version === TLS_1_3 ? ALERTS.certificateRequired : ALERTS.handshakeFailure,
        );
      }
      const peerChain = isResumed ? hello.ticket.peerChain : sent;
      const ticket = context.issuesTickets
        ? { keyName, version, peerChain, expires: now() + 1000 * context.sessionTimeout }
        : null;
      // TLS 1.3 sends two tickets after a full handshake. Older versions end one with a flight of the server's.
      const flights = Number(version === TLS_1_3) + Number(!isResumed);
      for (let count = 0; count < flights; count++) this.#say({ ticket: ticket && { ...ticket, name: randomName() } });
      this.#establish({ ...agreed, peerChain });
      this.#expect = () => this.#fail('unexpected message', UNEXPECTED_MESSAGE);
    };
  }

  /** @param {any} reply @param {Offer} offer @param {string[]} knownChain */
  #onServerHello(
    { version, suite, protocol, isResumed, chain, asksForCertificate, status },
    { context, wantsStatus },
    knownChain,
  ) {
    if (!suiteOf(suite) || !Array.isArray(chain)) return this.#fail('unexpected message', UNEXPECTED_MESSAGE);
    const [identity] = asksForCertificate ? context.usableIdentities : [];
    const agreement = { version, suite, protocol, isResumed, peerChain: isResumed ? knownChain : chain };
    if (wantsStatus && !isResumed) this.#events.push(['status', status ? Buffer.from(status, 'base64') : null]);
    this.#say({ chain: identity ? context.chainToSend(identity) : [] });
    if (version === TLS_1_3 || isResumed) this.#establish(agreement);
    this.#expect = ({ ticket }) => {
      this.#events.push(['session', Buffer.from(JSON.stringify({ ticket, peerChain: agreement.peerChain }))]);
      if (!this.#isEstablished) this.#establish(agreement);
    };
  }

  /** @param {Agreement} agreement */
  #establish(agreement) {
    this.#isEstablished = true;
    this.#events.push(['established', agreement]);
  }

  /** @param {string} reason @param {number} [alert] */
  #fail(reason, alert) {
    if (alert) this.#write(ALERT, Uint8Array.of(2, alert));
    this.#expect = undefined;
    this.#events.push(['failed', reason]);
  }

  /** @param {object} message */
  #say(message) {
    this.#write(HANDSHAKE, Buffer.from(`${JSON.stringify(message)}\n`));
  }

  /** @param {number} type @param {Uint8Array} bytes */
  #write(type, bytes) {
    for (let at = 0; at < bytes.length; at += LONGEST_RECORD) {
      const part = bytes.length > LONGEST_RECORD ? bytes.subarray(at, at + LONGEST_RECORD) : bytes;
      this.#output.push(Uint8Array.of(type, 3, 3, part.length >> 8, part.length), part);
    }
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.#input = this.#input.length > 0 ? Buffer.concat([this.#input, bytes]) : bytes;
  }

  next() {
    while (this.#events.length === 0 && this.#expect && this.#input.length >= HEADER_SIZE) {
      const input = this.#input;
      const end = HEADER_SIZE + ((input[3] << 8) | input[4]);
      if (input[1] !== 3) this.#fail(this.#hello ? 'wrong version number' : nameStrangeStart(input));
      else if (end > input.length) break;
      else {
        this.#input = input.subarray(end);
        this.#onRecord(input[0], input.subarray(HEADER_SIZE, end));
      }
    }
    return this.#events.shift();
  }

  /** @param {number} type @param {Uint8Array} body */
  #onRecord(type, body) {
    if (type === DATA && this.#isEstablished) return void (body.length > 0 && this.#events.push(['data', body]));
    if (type === ALERT) {
      this.#expect = undefined;
      return void this.#events.push(body[1] === ALERTS.closeNotify ? ['end'] : ['alert', body[1]]);
    }
    this.#text += Buffer.from(body).toString('latin1');
    if (type === HANDSHAKE && this.#text.startsWith('{') && !this.#text.endsWith('\n')) return;
    const message = type === HANDSHAKE && parse(Buffer.from(this.#text, 'latin1'));
    this.#text = '';
    if (message) this.#expect?.(message);
    else this.#fail('unexpected message', UNEXPECTED_MESSAGE);
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    this.#write(DATA, bytes);
  }

  end() {
    if (this.#isEstablished) this.#write(ALERT, Uint8Array.of(1, ALERTS.closeNotify));
  }

  takeOutput() {
    return this.#output.length > 0 ? Buffer.concat(this.#output.splice(0)) : undefined;
  }

  /** Both ends get the same bytes, which are no secret. @param {number} length @param {string} label @param {Uint8Array} [context] */
  exportKeyingMaterial(length, label, context = EMPTY) {
    return require('../crypto.js').pbkdf2Sync(`${this.#hello.random} ${label}`, context, 1, length, 'sha256');
  }

  release() {
    [this.#input, this.#expect] = [EMPTY, undefined];
  }
}

/** @param {Answer['context']} context @param {Answer['context']} credentials @param {number} version @param {number[]} offered */
function chooseSuite(context, credentials, version, offered) {
  const own = context.suites.map(({ number }) => number);
  const [order, allowed] = context.prefersOwnSuites ? [own, offered] : [offered, own];
  for (const number of order) {
    const suite = allowed.includes(number) && suiteOf(number);
    if (!suite || (version === TLS_1_3 ? suite.version !== version : suite.version > version)) continue;
    if (suite.words.includes('DHE') && !context.hasDiffieHellman) continue;
    const identity = credentials.usableIdentities.find(
      (each) => version === TLS_1_3 || isRsa(each) === suite.words.includes('aRSA'),
    );
    if (identity) return { suite: number, identity };
  }
  return undefined;
}

/** OpenSSL tells a server when its client speaks HTTP. @param {Uint8Array} input */
function nameStrangeStart(input) {
  const start = String.fromCharCode(...input.subarray(0, HEADER_SIZE));
  if (start === 'CONNE') return 'https proxy request';
  return /^(?:GET|POST|HEAD|PUT) /.test(start) ? 'http request' : 'wrong version number';
}

module.exports = { SimulatedEngine };
