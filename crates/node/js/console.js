'use strict';
// `node:console`, which is also the global.

const { createConsole } = require('#web/console.js');
const { writeError, writeOutput } = require('./process/stdio.js');

const console = createConsole({
  flavour: 'node',
  stdout: writeOutput,
  stderr: writeError,
  complain: (message) => require('./internal/warnings.js').emitWarning(message),
});

module.exports = Object.defineProperty(console, 'Console', {
  enumerable: true,
  configurable: true,
  get: () => require('./console/constructor.js').Console,
});
