'use strict';

/** The origin that the page's folder is served at, and so that of the page and of all its workers. */
const ORIGIN = 'http://localhost';

module.exports = { ORIGIN };
