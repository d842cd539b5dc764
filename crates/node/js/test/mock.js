'use strict';
// `mock` of node:test: functions, methods and properties that record their use.

const { apply, construct } = require('#web/intrinsics.js');
const { invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { validateFunction, validateInteger, validateObject } = require('../internal/validate.js');

/** @typedef {{ times?: number, getter?: boolean, setter?: boolean }} Options */

/** What a mock has recorded, and what it is to give for single uses. */
class Uses {
  /** @type {object[]} */
  records = [];
  /** @type {Map<number, any>} */
  #once = new Map();

  /** @param {unknown} given @param {number | undefined} use @param {string} name */
  setOnce(given, use, name) {
    const number = use ?? this.records.length;
    validateInteger(number, name, this.records.length);
    this.#once.set(number, given);
  }

  /** @param {unknown} usual */
  next(usual) {
    const number = this.records.length;
    const given = this.#once.has(number) ? this.#once.get(number) : usual;
    this.#once.delete(number);
    return given;
  }
}

class MockFunctionContext {
  #uses = new Uses();
  #implementation;
  #original;
  #times;
  #putBack;

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [putBack] */
  constructor(original, implementation, times, putBack) {
    validateFunction(implementation, 'implementation');
    if (times !== Infinity) validateInteger(times, 'options.times', 1);
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  /** @param {MockFunctionContext} mock @returns {any} The function that records its calls there. */
  static proxy(mock) {
    /** @param {unknown[]} args @param {unknown} self @param {Function | undefined} target @param {(body: Function) => unknown} call */
    function record(args, self, target, call) {
      const body = mock.#uses.next(mock.#implementation);
      if (mock.#uses.records.length + 1 === mock.#times) mock.restore();
      let error, result;
      try {
        return (result = call(body));
      } catch (thrown) {
        throw (error = thrown);
      } finally {
        mock.#uses.records.push({
          arguments: args,
          error,
          result,
          stack: new Error(),
          target,
          this: target ? result : self,
        });
      }
    }
    return new Proxy(/** @type {Function} */ (mock.#original), {
      apply: (_, self, args) => record(args, self, undefined, (body) => apply(body, self, args)),
      construct: (target, args, newTarget) =>
        Object(record(args, undefined, target, (body) => construct(body, args, newTarget))),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }

  get calls() {
    return [...this.#uses.records];
  }

  callCount() {
    return this.#uses.records.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @param {Function} implementation @param {number} [onCall] */
  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    this.#uses.setOnce(implementation, onCall, 'onCall');
  }

  resetCalls() {
    this.#uses.records = [];
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }
}

class MockPropertyContext {
  #uses = new Uses();
  #value;
  #putBack;
  #isWritable;

  /** @param {any} object @param {PropertyKey} name @param {unknown[]} value */
  constructor(object, name, value) {
    const descriptor = Object.getOwnPropertyDescriptor(object, name);
    if (!descriptor) throw invalidArgValue('propertyName', name, 'is not a property of the object');
    this.#value = value.length > 0 ? value[0] : object[name];
    this.#isWritable = descriptor.writable ?? descriptor.set !== undefined;
    this.#putBack = () => Object.defineProperty(object, name, descriptor);
    const get = () => this.#access('get', this.#value);
    const set = (/** @type {unknown} */ given) => this.mockImplementation(given);
    Object.defineProperty(object, name, {
      get,
      set,
      enumerable: descriptor.enumerable,
      configurable: descriptor.configurable,
    });
  }

  /** @param {'get' | 'set'} type @param {unknown} usual */
  #access(type, usual) {
    const value = this.#uses.next(usual);
    this.#uses.records.push({ type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#uses.records];
  }

  accessCount() {
    return this.#uses.records.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    if (!this.#isWritable) throw invalidArgValue('propertyName', value, 'cannot be set');
    this.#value = this.#access('set', value);
  }

  /** @param {unknown} value @param {number} [onAccess] */
  mockImplementationOnce(value, onAccess) {
    this.#uses.setOnce(value, onAccess, 'onAccess');
  }

  resetAccesses() {
    this.#uses.records = [];
  }

  restore() {
    this.#putBack();
  }
}

/** The implementation may be left out ahead of the options. @param {any[]} given @returns {[Function | undefined, Options]} */
const implementationAndOptions = ([first, second]) =>
  typeof first === 'object' ? [undefined, first] : [first, second ?? {}];

/** @param {'getter' | 'setter'} part @param {any[]} given */
function forAccessor(part, given) {
  const [implementation, options] = implementationAndOptions(given);
  if (options[part] === false) throw invalidArgValue(`options.${part}`, false, 'cannot be false');
  return [implementation, { ...options, [part]: true }];
}

/** @param {object | null} object @param {PropertyKey} name @returns {PropertyDescriptor | undefined} */
const findProperty = (object, name) =>
  object
    ? (Object.getOwnPropertyDescriptor(object, name) ?? findProperty(Object.getPrototypeOf(object), name))
    : undefined;

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {import('./mock-timers.js').MockTimers | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('./mock-timers.js').MockTimers)());
  }

  /** @param {any[]} given */
  fn(...given) {
    const original = typeof given[0] === 'object' || given[0] === undefined ? function original() {} : given[0];
    validateFunction(original, 'original');
    const [implementation = original, { times = Infinity }] = implementationAndOptions(
      typeof given[0] === 'object' ? given : given.slice(1),
    );
    return MockFunctionContext.proxy(this.#track(new MockFunctionContext(original, implementation, times)));
  }

  /** @param {object} object @param {PropertyKey} name @param {any[]} rest */
  method(object, name, ...rest) {
    if (typeof object !== 'function') validateObject(object, 'object');
    if (typeof name !== 'string' && typeof name !== 'symbol')
      throw invalidArgType('methodName', ['string', 'symbol'], name);
    const [implementation, { times = Infinity, getter, setter }] = implementationAndOptions(rest);
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    const [descriptor, part] = [findProperty(object, name), getter ? 'get' : setter ? 'set' : 'value'];
    const original =
      /** @type {any} */ (descriptor)?.[part] ?? (part === 'value' ? Reflect.get(object, name) : undefined);
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    // A built-in global that loads at its first use has become a plain property by now.
    const before = /** @type {PropertyDescriptor} */ (findProperty(object, name));
    const putBack = () => void Object.defineProperty(object, name, before);
    const mocked = MockFunctionContext.proxy(
      this.#track(new MockFunctionContext(original, implementation ?? original, times, putBack)),
    );
    const kept = part === 'value' ? { enumerable: before.enumerable, writable: before.writable ?? true } : before;
    Object.defineProperty(object, name, { ...kept, configurable: before.configurable, [part]: mocked });
    return mocked;
  }

  /** @param {object} object @param {PropertyKey} name @param {any[]} rest */
  getter(object, name, ...rest) {
    return this.method(object, name, ...forAccessor('getter', rest));
  }

  /** @param {object} object @param {PropertyKey} name @param {any[]} rest */
  setter(object, name, ...rest) {
    return this.method(object, name, ...forAccessor('setter', rest));
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} value */
  property(object, name, ...value) {
    validateObject(object, 'object');
    const mock = this.#track(new MockPropertyContext(object, name, value));
    return new Proxy(object, {
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }

  /** @param {unknown} specifier @param {object} [options] */
  module(specifier, options = {}) {
    return this.#track(new (require('./mock-module.js').MockModuleContext)(specifier, options));
  }

  restoreAll() {
    for (const mock of this.#mocks) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }

  /** @template {{ restore(): void }} T @param {T} mock */
  #track(mock) {
    this.#mocks.push(mock);
    return mock;
  }
}

module.exports = { MockTracker };
