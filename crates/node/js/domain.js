'use strict';
// `node:domain`. Loading it changes nothing: the first domain that is made puts all emitters under the module's rule.

const { apply } = require('#web/intrinsics.js');
const { createHook } = require('./async_hooks.js');
const EventEmitter = require('./events.js');
const { codedError } = require('./internal/errors.js');
const processObject = require('./internal/process-object.js');
const { hooks: lifecycle } = require('./process/lifecycle.js');

/** The domains that have been entered, outermost first. @type {Domain[]} */
const stack = [];
let isInUse = false;

/** @param {any} target @param {Domain | null | undefined} value */
const assignDomain = (target, value) =>
  Object.defineProperty(target, 'domain', { value, writable: true, enumerable: false, configurable: true });

/** @param {Domain[]} domains @param {null} [none] What the active domain is called if there is none. */
function setStack(domains, none) {
  stack.splice(0, Infinity, ...domains);
  shown.active = processObject.get().domain = stack.at(-1) ?? none;
}

/** Leaves the innermost domain, however often it has been entered in a row. */
function leaveInnermost() {
  const innermost = stack.at(-1);
  setStack(stack.slice(0, stack.findLastIndex((each) => each !== innermost) + 1), null);
}

/** @param {any} error @param {Domain} domain @param {object} marks */
function mark(error, domain, marks) {
  if (Object(error) === error) Object.assign(assignDomain(error, domain), marks);
}

/** True if a domain has taken the error. What its listener throws goes to the next one. @param {unknown} error @returns {boolean} */
function takeUncaught(error) {
  const domain = stack.at(-1);
  const isHeard = stack.some((each) => each.listenerCount('error') > 0);
  if (domain && isHeard) {
    mark(error, domain, { domainThrown: true });
    leaveInnermost();
    try {
      EventEmitter.prototype.emit.call(domain, 'error', error);
    } catch (second) {
      if (!takeUncaught(second)) throw second;
    }
  }
  setStack([], null);
  return isHeard;
}

/** @param {Domain} domain @param {object} emitter @param {unknown} given */
function passOnError(domain, emitter, given) {
  const error = given || codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  mark(error, domain, { domainEmitter: emitter, domainThrown: false });
  const entered = [...stack];
  leaveInnermost();
  domain.emit('error', error);
  setStack(entered, null);
  return false;
}

function takeOverEmitters() {
  const [{ init }, { emit }] = [/** @type {any} */ (EventEmitter), EventEmitter.prototype];
  Object.assign(EventEmitter, {
    usingDomains: true,
    /** @param {unknown} options */
    init(options) {
      assignDomain(this, this instanceof Domain ? null : (stack.at(-1) ?? null));
      return apply(init, this, [options]);
    },
  });
  /** @this {any} @param {any[]} args */
  EventEmitter.prototype.emit = function (...args) {
    const { domain } = this;
    const isError = args[0] === 'error';
    const isOutside = !domain || this === processObject.get() || (isError && this.listenerCount('error') > 0);
    if (isOutside) return apply(emit, this, args);
    return isError ? passOnError(domain, this, args[1]) : domain.run(() => apply(emit, this, args));
  };
}

function followCallbacks() {
  const { executionAsyncResource } = require('./async_hooks.js');
  /** @type {WeakMap<object, Domain>} */
  const domains = new WeakMap();
  createHook({
    /** @type {(id: number, type: string, triggerId: number, resource: object) => void} */
    init(_id, _type, _triggerId, resource) {
      const domain = stack.at(-1);
      if (domain) domains.set(assignDomain(resource, domain), domain);
    },
    before: () => domains.get(executionAsyncResource())?.enter(),
    after: () => domains.get(executionAsyncResource())?.exit(),
  }).enable();
}

class Domain extends EventEmitter {
  /** @type {object[]} */
  members = [];

  constructor() {
    if (!isInUse) {
      isInUse = true;
      takeOverEmitters();
      followCallbacks();
      lifecycle.takeInDomain = takeUncaught;
    }
    super();
  }

  enter() {
    setStack([...stack, this]);
  }

  exit() {
    if (stack.includes(this)) setStack(stack.slice(0, stack.lastIndexOf(this)));
  }

  /** @param {any} emitter */
  add(emitter) {
    if (emitter.domain === this) return;
    emitter.domain?.remove(emitter);
    // A domain must not come to hold itself.
    for (let outer = Object(this).domain; outer; outer = outer.domain) if (outer === emitter) return;
    this.members.push(assignDomain(emitter, this));
  }

  /** @param {any} emitter */
  remove(emitter) {
    emitter.domain = null;
    if (this.members.includes(emitter)) this.members.splice(this.members.indexOf(emitter), 1);
  }

  /** A throw leaves the domain entered, which is how it comes to get the error. @param {Function} body @param {unknown[]} args */
  run(body, ...args) {
    this.enter();
    const result = apply(body, this, args);
    this.exit();
    return result;
  }

  /** @param {Function} callback @returns {(...args: unknown[]) => unknown} */
  bind(callback) {
    const run = Domain.prototype.run.bind(this);
    /** @this {unknown} @param {unknown[]} args */
    function runBound(...args) {
      return run(() => apply(callback, this, args));
    }
    return assignDomain(runBound, this);
  }

  /** @param {Function} callback */
  intercept(callback) {
    const bound = this.bind(callback);
    const report = (/** @type {Error} */ error) => {
      mark(error, this, { domainBound: callback, domainThrown: false });
      this.emit('error', error);
    };
    /** @this {unknown} @param {unknown} error @param {unknown[]} results */
    return function runIntercepted(error, ...results) {
      return error instanceof Error ? report(error) : apply(bound, this, results);
    };
  }
}

const create = () => new Domain();
const shown = {
  _stack: stack,
  Domain,
  createDomain: create,
  create,
  active: /** @type {Domain | null | undefined} */ (null),
};

module.exports = shown;
