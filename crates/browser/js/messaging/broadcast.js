'use strict';
// https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { defineInterface, requireArguments } = require('#web/webidl.js');
const { ORIGIN } = require('../base/constants.js');
const { domError } = require('../base/idl.js');
const native = require('../ports.native');
const { fireMessage, send, unpack } = require('./wire.js');

class BroadcastChannel extends EventTarget {
  #name;
  #port;
  #closed = false;

  /** @param {string} name */
  constructor(name) {
    requireArguments(arguments.length, 1, 'BroadcastChannel');
    super();
    this.#name = `${name}`;
    this.#port = native.joinBroadcast(this.#name);
    native.listen(this.#port, false, (message) => fireMessage(this, unpack(message), { origin: ORIGIN }));
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const member = 'BroadcastChannel.postMessage';
    requireArguments(arguments.length, 1, member);
    if (this.#closed) {
      throw domError('InvalidStateError', member, 'Channel is closed');
    }
    send(this.#port, message, [], member);
  }

  close() {
    this.#closed = true;
    native.close(this.#port);
  }
}

defineInterface(BroadcastChannel);
defineEventHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);

module.exports = { BroadcastChannel };
