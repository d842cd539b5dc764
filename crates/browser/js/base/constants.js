'use strict';

module.exports = {
  /** The origin that the page's folder is served at, and so that of the page and of all its workers. */
  ORIGIN: 'http://localhost',
  /** The parts of a URL that `location` and links can set. */
  URL_PARTS: /** @type {const} */ (['protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']),
  /** The realm of the first top window, or of a worker. Each iframe and each later document has another. */
  TOP_REALM: 0,
  JAVASCRIPT_TYPE:
    /^(?:(?:text|application)\/(?:x-)?(?:java|ecma)script|text\/(?:javascript1\.[0-5]|jscript|livescript))$/,
  STDERR: /** @type {const} */ (2),
  /** https://fetch.spec.whatwg.org/#ok-status @param {number} status */
  isOkStatus: (status) => status >= 200 && status < 300,
};
