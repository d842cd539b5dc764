'use strict';
// `node:_http_client`, an old name for a part of `node:http`.

module.exports = { ClientRequest: require('./http/request.js').ClientRequest };
