'use strict';
// https://html.spec.whatwg.org/#channel-messaging

const { EventTarget, defineEventHandlers, getEventHandler, setEventHandler } = require('#web/events.js');
const { dataCloneError, setPortTransfer, toTransferList } = require('#web/structured-clone.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const native = require('../ports.native');
const { fireMessage, send, unpack } = require('./wire.js');

/** No port has this id, so whatever is done with it has no effect. */
const DETACHED = 0;

class MessagePort extends EventTarget {
  #id;

  static {
    setPortTransfer({
      isPort: (value) => #id in value,
      isDetached: (port) => /** @type {MessagePort} */ (port).#id === DETACHED,
      detach: (port) => native.detach(/** @type {MessagePort} */ (port).#surrender()),
      adopt: (id) => new MessagePort(internal, id),
    });
  }

  /** @param {symbol} [key] */
  constructor(key = undefined, id = DETACHED) {
    requireInternal(key, 'MessagePort');
    super();
    this.#id = id;
  }

  #surrender() {
    const id = this.#id;
    this.#id = DETACHED;
    return id;
  }

  /**
   * @param {unknown} message
   * @param {import('#web/structured-clone.js').TransferOptions} [options]
   */
  postMessage(message, options = undefined) {
    const member = 'MessagePort.postMessage';
    requireArguments(arguments.length, 1, member);
    const transfer = toTransferList(options, member);
    if (transfer.includes(this)) {
      throw dataCloneError(member, `Port at index ${transfer.indexOf(this)} contains the source port.`);
    }
    send(this.#id, message, transfer, member);
  }

  start() {
    native.listen(this.#id, true, (message) => fireMessage(this, unpack(message)));
  }

  close() {
    native.close(this.#id);
  }

  get onmessage() {
    return getEventHandler(this, 'message');
  }

  set onmessage(handler) {
    setEventHandler(this, 'message', handler);
    this.start();
  }
}

defineInterface(MessagePort);
defineEventHandlers(MessagePort.prototype, ['messageerror']);

class MessageChannel {
  #ports = native.openChannel().map((id) => new MessagePort(internal, id));

  get port1() {
    return this.#ports[0];
  }

  get port2() {
    return this.#ports[1];
  }
}

defineInterface(MessageChannel);

module.exports = { MessageChannel, MessagePort };
