'use strict';
// `node:_http_agent`, an old name for a part of `node:http`.

const { Agent, defaults } = require('./http/agent.js');

module.exports = { Agent, globalAgent: defaults.agent };
