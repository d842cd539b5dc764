'use strict';
// The program's standard streams are always pipes, even if everytick runs in a terminal, so
// that a run prints the same everywhere.

const { absentFunctions } = require('./modules/absent.js');

const isatty = () => false;

module.exports = { isatty, ...absentFunctions('tty', ['ReadStream', 'WriteStream']) };
