'use strict';
// `process` is built on emitters, buffers, streams and files, and they need it in turn, to emit a warning for example.
// So they do not import it: `boot.js` fills in `get`, much as Node passes `process` to each of its internal modules.

module.exports = /** @type {{ get(): typeof import('../process.js') }} */ ({});
