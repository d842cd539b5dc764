'use strict';
// WebAssembly's errors. Like the language's own, each can be called without `new`.

/** @param {string} name */
function defineError(name) {
  /** @param {unknown} message @param {unknown[]} rest @returns {Error} */
  function NativeError(message, ...rest) {
    return Reflect.construct(Error, [message, ...rest], new.target ?? NativeError);
  }
  const hidden = { writable: true, configurable: true };
  Object.defineProperties(Object.setPrototypeOf(NativeError.prototype, Error.prototype), {
    name: { value: name, ...hidden },
    message: { value: '', ...hidden },
  });
  Object.defineProperties(NativeError, { name: { value: name }, prototype: { writable: false } });
  return /** @type {typeof NativeError} */ (Object.setPrototypeOf(NativeError, Error));
}

module.exports = {
  CompileError: defineError('CompileError'),
  LinkError: defineError('LinkError'),
  RuntimeError: defineError('RuntimeError'),
};
