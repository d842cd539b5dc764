'use strict';
// `node:console`, which is also the global.

const { createConsole } = require('#web/console.js');
const { defineLazy } = require('#web/globals.js');
const { subscribed } = require('../internal/subscribed.js');
const { writeError, writeOutput } = require('../process/stdio.js');

/** @type {{ _stdout?: { write(text: string): void }, _stderr?: { write(text: string): void } }} What a program has assigned. */
const streams = {};

const console = createConsole({
  flavour: 'node',
  stdout: (text) => (streams._stdout ? streams._stdout.write(text) : writeOutput(text)),
  stderr: (text) => (streams._stderr ? streams._stderr.write(text) : writeError(text)),
  onCall: (method, args) =>
    subscribed.any && require('../diagnostics_channel/channel.js').publishTo(`console.${method}`, args),
  warnOfLabel: (message) => require('../internal/warnings.js').emitWarning(message),
});

// Loggers write to these, so that their lines follow a console that a test runner has replaced.
for (const name of /** @type {const} */ (['_stdout', '_stderr'])) {
  Object.defineProperty(console, name, {
    get: () => streams[name] ?? require('../internal/process-object.js').get()[name.slice(1)],
    set(stream) {
      streams[name] = stream;
    },
    configurable: true,
  });
}
defineLazy(console, 'Console', () => require('./constructor.js').Console, true);

module.exports = console;
