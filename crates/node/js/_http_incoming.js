'use strict';
// `node:_http_incoming`, an old name for a part of `node:http`.

const { IncomingMessage } = require('./http/incoming.js');

module.exports = { ...require('./modules/absent.js').absentModule('_http_incoming'), IncomingMessage };
