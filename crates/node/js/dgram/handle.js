'use strict';
// The handle of a UDP socket. Poll reads up to 32 datagrams, with ticks and microtasks after each.

const datagrams = require('../dgram.native');
const native = require('../net.native');
const { Handle, describe } = require('../net/handles.js');

/** @import { Address, Binding, Failure } from '../net.native' */

const READS_PER_POLL = 32;

class DatagramHandle extends Handle {
  #isReceiving = false;
  #readsLeft = READS_PER_POLL;
  #onReceived;

  /** @param {(received: [bytes: Uint8Array, from: Address] | Failure) => void} onReceived */
  constructor(onReceived) {
    super();
    this.#onReceived = onReceived;
  }

  get remoteAddress() {
    return describe(native.remoteAddress(this.id));
  }

  /** @param {string} address @param {number} port @param {Binding} binding */
  bind(address, port, binding) {
    return datagrams.bind(this.id, address, port, binding);
  }

  startReceiving() {
    this.#isReceiving = true;
    this.watch();
  }

  /** @param {Address} [peer] */
  setPeer(peer) {
    return datagrams.setPeer(this.id, peer);
  }

  /** @param {Uint8Array} bytes @param {Address} [to] */
  send(bytes, to) {
    return datagrams.send(this.id, bytes, to);
  }

  watch() {
    native.watch(this.id, this.#isReceiving, false, this.#isReceiving && this.referenced);
  }

  onReady() {
    const received = this.#readsLeft-- > 0 && datagrams.receive(this.id);
    if (received) {
      native.callAgain(this.id);
      return this.#onReceived(received);
    }
    this.#readsLeft = READS_PER_POLL;
    this.watch();
  }
}

module.exports = { DatagramHandle };
