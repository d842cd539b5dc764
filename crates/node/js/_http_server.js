'use strict';
// `node:_http_server`, an old name for a part of `node:http`.

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = require('./http.js');
const { absentModule } = require('./modules/absent.js');

module.exports = { ...absentModule('_http_server'), STATUS_CODES, Server, ServerResponse, _connectionListener };
