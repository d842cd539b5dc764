'use strict';

module.exports = require('./inspect/index.js');
