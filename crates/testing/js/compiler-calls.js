'use strict';
// Stand-ins for what a compiler exports, and the arguments of calls on their way to it.

const { Module } = require('#node/modules/commonjs.js');
const { unsupported } = require('#web/runtime.native');

/** @typedef {{ type: string, value?: unknown, members?: Record<string, Shape> }} Shape A value of the side process. */

/** The others could run the project's code in Node, as tsx's `tsImport` would. */
const REGISTERING = /^(?:default|(?:un)?register\w*|revert|addHook|enabled)$/;

/**
 * @param {Shape} shape
 * @param {string} compiler
 * @param {(member: string | null, args: unknown) => unknown} call
 */
function standIn({ type, value, members }, compiler, call) {
  if (!members) return value;
  /** @param {string | null} member @returns {(...args: unknown[]) => unknown} */
  const forwarder =
    (member) =>
    (...args) =>
      call(member, encode(args, compiler));
  const whole = type === 'function' ? forwarder(null) : {};
  for (const [name, member] of Object.entries(members)) {
    const refuse = () =>
      unsupported(`${name} of ${compiler}`, 'only register the compiler, and load files with require or import');
    const method = REGISTERING.test(name) ? forwarder(name) : refuse;
    const data = member.type === 'object' ? new Proxy({}, { get: refuse, ownKeys: refuse }) : member.value;
    Object.defineProperty(whole, name, {
      value: member.type === 'function' ? method : data,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
  return whole;
}

/** A plugin is named by its file, since its code needs what that file has loaded. @param {unknown} value */
function exporterOf(value) {
  for (const [path, module] of Object.entries(Module._cache)) {
    if (!module?.loaded || path.endsWith('.json')) continue;
    if (module.exports === value) return ['module', path];
    const fallback = Object.getOwnPropertyDescriptor(Object(module.exports), 'default');
    if (fallback?.value === value) return ['module', path, 'default'];
  }
}

/**
 * Anything but a plain value becomes an array that starts with its kind. `side/hook-steps.js` reads that.
 * @param {any} value
 * @param {string} receiver
 * @param {unknown[]} [ancestors]
 * @returns {unknown}
 */
function encode(value, receiver, ancestors = []) {
  if (value === null || /string|number|boolean/.test(typeof value)) return value;
  if (value === undefined) return ['undefined'];
  if (value instanceof RegExp) return ['regexp', value.source, value.flags];
  if (value[Symbol.toStringTag] === 'URL') return ['url', value.href];
  if (typeof value === 'function') return exporterOf(value) ?? ['function', `${value}`];
  const isPlain = Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value));
  if (!isPlain || ancestors.includes(value)) {
    const what = isPlain ? 'a circular object' : `a ${value.constructor?.name}`;
    unsupported(`Passing ${what} to ${receiver}, which runs in another process,`, 'pass only plain data');
  }
  /** @param {unknown} member */
  const encodeMember = (member) => encode(member, receiver, [...ancestors, value]);
  if (Array.isArray(value)) return ['array', ...value.map(encodeMember)];
  return (
    (value.__esModule && exporterOf(value)) || [
      'object',
      ...Object.entries(value).map(([name, member]) => [name, encodeMember(member)]),
    ]
  );
}

module.exports = { encode, standIn };
