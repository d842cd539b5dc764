'use strict';

/**
 * On the hottest paths, so the error machinery loads only when it is needed.
 * @param {unknown} callback
 */
function checkCallback(callback) {
  if (typeof callback !== 'function') require('./validate.js').validateFunction(callback, 'callback');
}

module.exports = { checkCallback };
