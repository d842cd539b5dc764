'use strict';
// `node:console`, which is also the global.

const { createConsole } = require('#web/console.js');
const { write } = require('#web/runtime.native');

const console = createConsole({
  flavour: 'node',
  stdout: (text) => write(1, text),
  stderr: (text) => write(2, text),
  complain: (message) => require('./internal/warnings.js').emitWarning(message),
});

module.exports = Object.defineProperty(console, 'Console', {
  enumerable: true,
  configurable: true,
  get: () => require('./console/constructor.js').Console,
});
