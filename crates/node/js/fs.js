'use strict';

module.exports = require('./fs/index.js');
