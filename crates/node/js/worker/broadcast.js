'use strict';

const { DOMException } = require('#web/dom-exception.js');
const { createMessageEvent } = require('#web/event-types.js');
const { EventTarget, defineEventHandlers, dispatch } = require('#web/events.js');
const { defineInterface, inspectCustom } = require('#web/webidl.js');
const { missingArgs } = require('../internal/errors.js');
const { adopt, post } = require('./port.js');
const { joinBroadcast } = require('./ports.native');

/** The port of each open channel. @type {WeakMap<object, ReturnType<typeof adopt>>} */
const portsOfChannels = new WeakMap();

class BroadcastChannel extends EventTarget {
  #name;

  /** @param {string} name */
  constructor(name) {
    if (arguments.length === 0) throw missingArgs('name');
    super();
    this.#name = `${name}`;
    const port = adopt(joinBroadcast(this.#name));
    portsOfChannels.set(
      this,
      port.on('message', (data) => dispatch(this, createMessageEvent(data, {}))),
    );
  }

  get name() {
    return this.#name;
  }

  /** @param {unknown} value */
  postMessage(value) {
    if (arguments.length === 0) throw missingArgs('message');
    const port = portsOfChannels.get(this);
    if (!port) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    post(port, value, []);
  }

  close() {
    portsOfChannels.get(this)?.removeAllListeners().close();
    portsOfChannels.delete(this);
  }

  ref() {
    portsOfChannels.get(this)?.ref();
    return this;
  }

  unref() {
    portsOfChannels.get(this)?.unref();
    return this;
  }

  /** @param {number} depth */
  [inspectCustom](depth) {
    if (depth < 0) return 'BroadcastChannel';
    return `BroadcastChannel ${require('#web/inspect.js').inspect({ name: this.#name, active: portsOfChannels.has(this) })}`;
  }
}

defineEventHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
defineInterface(BroadcastChannel);

module.exports = { BroadcastChannel, portsOfChannels };
