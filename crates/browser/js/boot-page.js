'use strict';
// Makes the global object a window.

const { defineGlobals } = require('#web/globals.js');

require('./dom/window.js').installDom();
require('./scope.js').installScope('page', require('./dom/address.js').baseUrl);
defineGlobals(require, {
  './idle.js': 'requestIdleCallback cancelIdleCallback IdleDeadline',
  './messaging/window.js': 'postMessage',
});
const host = require('#web/host.js');
host.noteSource = (text) => require('./dom/mutations.js').noteSource(text);
host.fillFormData = (...given) => require('./dom/html/form-data.js').fillFormData(...given);
