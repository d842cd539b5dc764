'use strict';
// Groups of channels that publish the start and the end of a call.

const { apply, promiseThen } = require('#web/intrinsics.js');
const { kindOf } = require('#web/values.native');
const { validateFunction } = require('../internal/validate.js');
const { Channel, channel } = require('./channel.js');

/** @typedef {InstanceType<typeof Channel>} Member */
/** @typedef {{ result?: unknown, error?: unknown }} Context */
/** @typedef {Record<string, import('./channel.js').Subscriber | undefined>} Handlers */

const errors = () => require('../internal/errors.js');

/** @param {Member} start @param {Member} end @param {Context} context */
function span(start, end, context) {
  const scopes = start.withStoreScope(context);
  scopes.defer(() => end.publish(context));
  return scopes;
}

class ChannelGroup {
  /** @type {[string, Member][]} */
  #members;

  /** @param {any} source A name, or the channels. @param {string[]} events @param {string} className */
  constructor(source, events, className) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null)) {
      throw errors().invalidArgType('nameOrChannels', ['string', 'object', className], source);
    }
    this.#members = events.map((event) => {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${event}`) : source[event];
      if (!(value instanceof Channel)) throw errors().invalidArgType(`nameOrChannels.${event}`, ['Channel'], value);
      Object.defineProperty(this, event, { value });
      return [event, value];
    });
  }

  get hasSubscribers() {
    return this.#members.some(([, member]) => member.hasSubscribers);
  }

  /** @param {Handlers} handlers */
  subscribe(handlers) {
    for (const [event, member] of this.#members) if (handlers[event]) member.subscribe(handlers[event]);
  }

  /** @param {Handlers} handlers */
  unsubscribe(handlers) {
    return this.#members
      .map(([event, member]) => !handlers[event] || member.unsubscribe(handlers[event]))
      .every(Boolean);
  }
}

/** @typedef {ChannelGroup & Record<'start' | 'end' | 'asyncStart' | 'asyncEnd' | 'error', Member>} Group */

class BoundedChannel extends ChannelGroup {
  /** @param {unknown} source */
  constructor(source) {
    super(source, ['start', 'end'], 'BoundedChannel');
  }

  /** @this {Group} */
  withScope(context = {}) {
    return span(this.start, this.end, context);
  }

  /** @this {Group} @param {Context | undefined} context @param {Function} callback @param {unknown} [thisArg] @param {...unknown} args */
  run(context, callback, thisArg, ...args) {
    using _span = span(this.start, this.end, context ?? {});
    return apply(callback, thisArg, args);
  }
}

/** @param {Group} group @param {Context} context @param {unknown} error */
function noteError(group, context, error) {
  context.error = error;
  group.error.publish(context);
}

/** @param {Group} group @param {Context} context @param {() => unknown} call */
function traceCall(group, context, call) {
  using _span = span(group.start, group.end, context);
  try {
    return call();
  } catch (error) {
    noteError(group, context, error);
    throw error;
  }
}

/** @param {Function} callback @param {any} result */
function isThenableOrWarn(callback, result) {
  if (typeof result?.then === 'function') return true;
  const message = `tracePromise was called with the function '${callback.name || '<anonymous>'}', which returned a non-thenable.`;
  require('../internal/warnings.js').emitWarning(message);
  return false;
}

/** @param {Group} group @param {Context} context @param {any} thenable */
function follow(group, context, thenable) {
  const isPlain = kindOf(thenable) === 'Promise' && Object.getPrototypeOf(thenable) === Promise.prototype;
  const publishAsync = () => span(group.asyncStart, group.asyncEnd, context).dispose();
  /** @param {unknown} result */
  function onValue(result) {
    context.result = result;
    publishAsync();
    return result;
  }
  /** @param {unknown} error */
  function onError(error) {
    noteError(group, context, error);
    publishAsync();
    if (isPlain) throw error;
  }
  if (isPlain) return promiseThen(thenable, onValue, onError);
  thenable.then(onValue, onError);
  return thenable;
}

class TracingChannel extends ChannelGroup {
  /** @param {unknown} source */
  constructor(source) {
    super(source, ['start', 'end', 'asyncStart', 'asyncEnd', 'error'], 'TracingChannel');
  }

  /** @this {Group} @param {Function} callback @param {Context} context @param {unknown} [thisArg] @param {...unknown} args */
  traceSync(callback, context = Object.create(null), thisArg, ...args) {
    if (!this.hasSubscribers) return apply(callback, thisArg, args);
    return traceCall(this, context, () => (context.result = apply(callback, thisArg, args)));
  }

  /** @this {Group} @param {Function} callback @param {Context} context @param {unknown} [thisArg] @param {...unknown} args */
  tracePromise(callback, context = Object.create(null), thisArg, ...args) {
    if (!this.hasSubscribers) {
      const result = apply(callback, thisArg, args);
      isThenableOrWarn(callback, result);
      return result;
    }
    return traceCall(this, context, () => {
      const result = apply(callback, thisArg, args);
      return isThenableOrWarn(callback, result) ? follow(this, context, result) : (context.result = result);
    });
  }

  /** @this {Group} @param {Function} starter @param {Context} context @param {unknown} [thisArg] @param {...any} args */
  traceCallback(starter, position = -1, context = {}, thisArg, ...args) {
    if (!this.hasSubscribers) return apply(starter, thisArg, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    args.splice(position, 1, followCallback(this, context, callback));
    return traceCall(this, context, () => apply(starter, thisArg, args));
  }
}

/** @param {Group} group @param {Context} context @param {Function} callback */
function followCallback(group, context, callback) {
  return /** @this {unknown} @param {unknown[]} outcome */ function (...outcome) {
    if (outcome[0]) noteError(group, context, outcome[0]);
    else context.result = outcome[1];
    using _span = span(group.asyncStart, group.asyncEnd, context);
    return apply(callback, this, outcome);
  };
}

module.exports = { BoundedChannel, TracingChannel };
