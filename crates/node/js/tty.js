'use strict';
// The program's streams are pipes, wherever ours lead, so that a run prints the same everywhere.

const { absentFunctions } = require('./modules/absent.js');

const isatty = () => false;

module.exports = { isatty, ...absentFunctions('tty', ['ReadStream', 'WriteStream']) };
