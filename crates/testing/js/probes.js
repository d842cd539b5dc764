'use strict';
// Notes that a test has looked for `WebAssembly`. Packages that need it, such as undici, test for it first and then fail
// with an error of their own, which would make our lack look like the test's fault.

const { unsupported } = require('#web/runtime.native');

/** Code that copies every global, as jsdom does, has no need of it. Under Jest, a getter stands between. */
function isMeant() {
  const { readSource, pathOfFileUrl } = require('#node/modules/resolve.native');
  return require('#node/internal/call-sites.js')
    .callSites(2)
    .some((site) => {
      const source = readSource(pathOfFileUrl(`${site.getFileName()}`) ?? `${site.getFileName()}`);
      return typeof source !== 'string' || source.includes('WebAssembly');
    });
}

/** @param {object} global */
function watch(global) {
  Object.defineProperty(global, 'WebAssembly', {
    get() {
      try {
        if (isMeant()) unsupported('WebAssembly', 'give the program a stand-in for it');
      } catch {
        // The run has noted it, and the program may do without.
      }
      return undefined;
    },
    set(value) {
      Object.defineProperty(global, 'WebAssembly', { value, writable: true });
    },
    configurable: true,
  });
}

function watchProbes() {
  watch(globalThis);
  require('#node/vm/context.js').globalHooks.push(watch);
}

module.exports = { watchProbes };
