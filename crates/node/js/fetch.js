'use strict';
// The global `fetch`.

const { unsupported } = require('#web/runtime.native');

function fetch() {
  return unsupported('fetch', 'replace it with a stand-in');
}

module.exports = { fetch };
