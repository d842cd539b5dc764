'use strict';
// `node:constants`: the deprecated flat list.

const { dlopen, errno, priority, signals } = require('./os/constants.js');

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('./fs.js').constants,
  ...require('./crypto/constants.js'),
});
