'use strict';
// Sends the program's values through a native port, and delivers what arrives as a `message` event.

const { createMessageEvent } = require('#web/event-types.js');
const { fire } = require('#web/events.js');
const wire = require('#web/port-message.js');
const { deserialize, serialize } = require('#web/structured-clone.js');
const { post } = require('../ports.native');

/** @import { Message } from '../ports.native' */
/** @import { Serialized } from '#web/structured-clone.js' */

/**
 * @param {number} port
 * @param {unknown} value
 * @param {unknown[]} transfer
 * @param {string} member The call to name in an error.
 */
function send(port, value, transfer, member) {
  post(port, wire.pack(serialize(value, transfer, member)));
}

/**
 * @param {Message} message
 * @returns {Serialized}
 */
function unpack(message) {
  // Loading `channel.js` registers ports as transferable.
  if (message[2].length > 0) require('./channel.js');
  return wire.unpack(message);
}

/**
 * @param {object} target
 * @param {Serialized} serialized
 * @param {{ origin?: string, source?: object }} [sender]
 */
function fireMessage(target, serialized, sender) {
  const { data, ports } = deserialize(serialized);
  fire(target, createMessageEvent(data, { ports, ...sender }));
}

module.exports = { fireMessage, send, unpack };
