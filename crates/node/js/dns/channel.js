'use strict';
// The queries of one resolver, over UDP, and over TCP for an answer that is too long.

const { isReal } = require('#web/outside.native');
const { fillRandom } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { DatagramHandle } = require('../dgram/handle.js');
const { isNowhere, outsideHost } = require('../net/endpoints.js');
const { setOwnImmediate } = require('../net/own-immediates.js');
const { setTimeout } = require('../timers.js');
const { writeQuery } = require('./messages.js');

/** @import { Address } from '../net.native' */
/** @import { Bytes } from './messages.js' */
/** The message of the server, the code of a failure, or a refusal to leave the simulation. @typedef {Bytes | string | Error} Outcome */

/** By the number in a message. */
const FAILURES = [undefined, 'EFORMERR', 'ESERVFAIL', 'ENOTFOUND', 'ENOTIMP', 'EREFUSED'];
const [DNS_PORT, TRUNCATED, DEFAULT_TIMEOUT] = [53, 2, 2000];

/** @returns {Address[]} */
function systemServers() {
  const fs = require('../fs.js');
  const text = isReal() && fs.existsSync('/etc/resolv.conf') ? fs.readFileSync('/etc/resolv.conf', 'utf8') : '';
  const listed = Array.from(text.matchAll(/^nameserver\s+(\S+)/gm), ([, address]) => address);
  return (listed.length > 0 ? listed : ['127.0.0.1']).map((address) => [address, DNS_PORT]);
}

class Channel {
  /** Those that the program has set. @type {Address[] | undefined} */
  ownServers;
  /** The addresses to send from. @type {string[]} */
  localAddresses = [];
  /** Each ends a query. @type {Set<(outcome: Outcome) => void>} */
  queries = new Set();

  /** @param {number} timeout @param {number} tries @param {number} longestTimeout */
  constructor(timeout, tries, longestTimeout) {
    this.timeout = timeout < 0 ? DEFAULT_TIMEOUT : timeout;
    this.tries = tries;
    this.longestTimeout = longestTimeout || Infinity;
  }

  get servers() {
    return this.ownServers ?? systemServers();
  }

  /** @param {string} name @param {string} type @param {(outcome: Outcome) => void} callback */
  query(name, type, callback) {
    const [id, { servers }] = [new Uint8Array(2), this];
    fillRandom(id);
    const query = writeQuery((id[0] << 8) | id[1], name, type);
    let stop = () => {};
    /** @param {Outcome} outcome */
    const finish = (outcome) => {
      stop();
      if (this.queries.delete(finish)) setOwnImmediate(() => callback(outcome));
    };
    this.queries.add(finish);
    if (!query) return finish('EBADNAME');
    if (!this.ownServers && !isReal())
      return finish(isNowhere(name) ? 'ENOTFOUND' : outsideHost(`a name server, to ask for ${name},`));
    /** @param {number} attempt @param {Outcome} last */
    const ask = (attempt, last) => {
      if (attempt === this.tries * servers.length) return finish(last);
      const timeout = Math.min(this.timeout * 2 ** Math.floor(attempt / servers.length), this.longestTimeout);
      stop();
      stop = this.#exchange(query, servers[attempt % servers.length], timeout, (outcome) =>
        typeof outcome === 'string' && outcome !== 'ENOTFOUND' ? ask(attempt + 1, outcome) : finish(outcome),
      );
    };
    ask(0, 'ENOSERVER');
  }

  /** Gives a function that abandons it. @param {Bytes} query @param {Address} server @param {number} timeout @param {(outcome: Outcome) => void} done */
  #exchange(query, server, timeout, done) {
    /** @type {import('../net/types.js').Socket | undefined} */
    let stream;
    /** @param {Bytes} reply */
    const conclude = (reply) => done(FAILURES[reply[3] & 0xf] ?? reply);
    const askOverTcp = () => {
      let received = Buffer.alloc(0);
      stream = require('../net.js')
        .connect(server[1], server[0])
        .on('error', () => done('ECONNREFUSED'));
      stream.write(Buffer.concat([Uint8Array.of(query.length >> 8, query.length), query]));
      stream.on('data', (chunk) => {
        received = Buffer.concat([received, chunk]);
        if (received.length > 2 && received.length >= 2 + received.readUInt16BE(0)) conclude(received.subarray(2));
      });
    };
    const handle = new DatagramHandle((received) => {
      if (!Array.isArray(received)) return done('ECONNREFUSED');
      const reply = Buffer.from(received[0]);
      if (stream || reply[0] !== query[0] || reply[1] !== query[1]) return;
      if (reply[2] & TRUNCATED) askOverTcp();
      else conclude(reply);
    });
    const isIpv6 = server[0].includes(':');
    const local =
      this.localAddresses.find((address) => address.includes(':') === isIpv6) ?? (isIpv6 ? '::' : '0.0.0.0');
    const sent = handle.bind(local, 0, [false, false, false]) ?? handle.setPeer(server) ?? handle.send(query);
    const failure = sent === true ? 'ETIMEOUT' : sent ? 'ECONNREFUSED' : outsideHost(server[0]);
    const timer = setTimeout(done, sent === true ? timeout : 0, failure);
    handle.startReceiving();
    return () => {
      timer.close();
      stream?.destroy();
      handle.close();
    };
  }
}

module.exports = { Channel, DNS_PORT };
