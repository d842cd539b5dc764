'use strict';
// The console of a page or a worker.

const { createConsole } = require('#web/console.js');
const { write } = require('#web/runtime.native');
const { STDERR } = require('./base/constants.js');
const { log } = require('./input.native');

const console = createConsole({ flavour: 'browser', stdout: log, stderr: (text) => write(STDERR, text) });
// The Console standard gives the namespace an empty prototype of its own, for compatibility with old pages.
Object.setPrototypeOf(console, {});

module.exports = { console };
