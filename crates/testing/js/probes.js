'use strict';
// Notes that a test has looked for `WebAssembly`. Packages that need it, such as undici, test for it first and then fail
// with an error of their own, which would make our lack look like the test's fault.

const { unsupported } = require('#web/runtime.native');

function watchProbes() {
  Object.defineProperty(globalThis, 'WebAssembly', {
    get() {
      try {
        unsupported('WebAssembly', 'give the program a stand-in for it');
      } catch {
        // The run has noted it, and the program may do without.
      }
      return undefined;
    },
    set(value) {
      Object.defineProperty(globalThis, 'WebAssembly', { value, writable: true });
    },
    configurable: true,
  });
}

module.exports = { watchProbes };
