'use strict';
// Makes the global object a window.

const { defineGlobals } = require('#web/globals.js');

require('./dom/window.js').installDom();
require('./scope.js').installScope('page', () => require('./dom/address.js').baseUrl());
defineGlobals(require, {
  './rendering/frame-callbacks.js': 'requestAnimationFrame cancelAnimationFrame',
  './idle.js': 'requestIdleCallback cancelIdleCallback IdleDeadline',
  './messaging/window.js': 'postMessage',
});
Object.assign(globalThis, { innerWidth: 800, innerHeight: 600, devicePixelRatio: 1 });
