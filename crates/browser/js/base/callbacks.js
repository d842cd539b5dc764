'use strict';

/** @param {unknown} callback @param {string} method */
function checkCallback(callback, method) {
  if (typeof callback === 'function') return;
  throw new TypeError(`Failed to execute '${method}' on 'Window': parameter 1 is not of type 'Function'.`);
}

module.exports = { checkCallback };
