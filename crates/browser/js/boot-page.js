'use strict';
// Makes the global object a window.

const { defineGlobals } = require('#web/globals.js');

require('./window/window.js').installDom();
require('./scope.js').installScope('page', require('./navigation/navigate.js').baseUrl);
defineGlobals(require, {
  './scheduling/idle.js': 'requestIdleCallback cancelIdleCallback IdleDeadline',
  './messaging/window.js': 'postMessage',
});
const host = require('#web/host.js');
host.noteSource = (text) => require('./tree/mutations.js').noteSource(text);
host.fillFormData = (...given) => require('./controls/form-data.js').fillFormData(...given);
