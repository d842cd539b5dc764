'use strict';

/** Listens on a port, as another test file does. The first process of the runner gets it. @param {number} port */
function takePort(port) {
  const server = require('node:net').createServer();
  server
    .on('error', () => {})
    .listen(port)
    .unref();
}

module.exports = takePort;
