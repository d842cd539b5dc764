'use strict';

/** What this window has open, and ends when its document goes: https://html.spec.whatwg.org/#unloading-document-cleanup-steps @type {Set<() => void>} */
module.exports = new Set();
