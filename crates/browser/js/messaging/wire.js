'use strict';
// Between the program's values and what a native port carries.

const { createMessageEvent } = require('#web/event-types.js');
const { fire } = require('#web/events.js');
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
  const { tokens, buffers, ports } = serialize(value, transfer, member);
  post(port, [JSON.stringify(tokens), buffers.map((buffer) => new Uint8Array(buffer)), ports]);
}

/**
 * @param {Message} message
 * @returns {Serialized}
 */
function unpack([json, buffers, ports]) {
  // Loading it teaches structured cloning how to adopt a port.
  if (ports.length > 0) require('./channel.js');
  return { tokens: JSON.parse(json), buffers: buffers.map((bytes) => bytes.buffer), ports };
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
