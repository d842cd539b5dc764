'use strict';

const { Channel, channel, hasSubscribers } = require('./diagnostics_channel/channel.js');
const { BoundedChannel, TracingChannel } = require('./diagnostics_channel/tracing.js');

/** @import { Subscriber } from './diagnostics_channel/channel.js' */

module.exports = {
  channel,
  hasSubscribers,
  /** @param {string | symbol} name @param {Subscriber} subscriber */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @param {unknown} source */
  tracingChannel: (source) => new TracingChannel(source),
  /** @param {string | symbol} name @param {Subscriber} subscriber */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  /** @param {unknown} source */
  boundedChannel: (source) => new BoundedChannel(source),
  Channel,
  BoundedChannel,
};
