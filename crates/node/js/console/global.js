'use strict';
// `node:console`, which is also the global.

const { createConsole } = require('#web/console.js');
const { defineLazy } = require('#web/globals.js');
const { writeError, writeOutput } = require('../process/stdio.js');

const console = createConsole({
  flavour: 'node',
  stdout: writeOutput,
  stderr: writeError,
  warnOfLabel: (message) => require('../internal/warnings.js').emitWarning(message),
});

defineLazy(console, 'Console', () => require('./constructor.js').Console, true);

module.exports = console;
