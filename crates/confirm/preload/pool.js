'use strict';
/** @import { Hooks } from './types.js' */

/** Makes lookups, compression and cryptography finish late, as a busy thread pool does. @param {Hooks} hooks */
function delayThreadPool(hooks) {
  /** @param {any} request @param {string} name Of the callback that it is about to get. @param {string} call */
  function finishLate(request, name, call) {
    const rule = hooks.begin(hooks.rulesOf(call, hooks.site()));
    let callback = request[name];
    /** @param {unknown[]} results */
    const late = (...results) => hooks.later(rule.finishLate, () => callback.apply(request, results));
    if (rule.finishLate)
      Object.defineProperty(request, name, {
        get: () => late,
        set(given) {
          callback = given;
        },
      });
  }

  require('node:async_hooks')
    .createHook({
      init(_id, type, _trigger, /** @type {any} */ resource) {
        if (type === 'GETADDRINFOREQWRAP') finishLate(resource, 'oncomplete', 'lookup');
        else if (type.endsWith('REQUEST') && !type.startsWith('HTTP')) finishLate(resource, 'ondone', 'crypto');
        else if (type === 'ZLIB') {
          hooks.wrap(resource, 'write', (write, given) => {
            const { finishLate: ms } = hooks.begin(hooks.rulesOf('zlib', hooks.site()));
            const owner = Object.getOwnPropertySymbols(resource).find((key) => key.description === 'owner_symbol');
            hooks.later(ms, () => (owner && resource[owner].destroyed) || write(...given));
          });
        }
      },
    })
    .enable();
}

module.exports = delayThreadPool;
