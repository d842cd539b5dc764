'use strict';

module.exports = require('./console/global.js');
