'use strict';
// `node:_http_outgoing`, an old name for a part of `node:http`.

const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require('./http.js');
const { absentModule } = require('./modules/absent.js');

module.exports = { ...absentModule('_http_outgoing'), OutgoingMessage, validateHeaderName, validateHeaderValue };
