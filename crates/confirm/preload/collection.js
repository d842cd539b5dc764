'use strict';

/** Collects garbage often. */
function collectGarbage() {
  require('node:v8').setFlagsFromString('--expose-gc');
  setInterval(require('node:vm').runInNewContext('gc'), 1).unref();
}

module.exports = collectGarbage;
