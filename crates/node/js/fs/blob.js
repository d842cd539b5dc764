'use strict';
// `fs.openAsBlob`.

const { Blob, backByFile } = require('#web/blob.js');
const { validateObject, validateString } = require('../internal/validate.js');

const { readFileSync, stat, statSync } = /** @type {any} */ (require('./index.js'));

/** @param {unknown} path @param {{ type?: string }} options */
function openAsBlob(path, options) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const { size, mtimeMs } = statSync(path);
  function hasChanged() {
    const now = statSync(path, { throwIfNoEntry: false });
    return now?.size !== size || now.mtimeMs !== mtimeMs;
  }
  // The bytes are known, so any one job of the thread pool stands for a read.
  /** @returns {Promise<void>} */
  const read = () => new Promise((resolve) => stat(path, () => resolve()));
  return Promise.resolve(backByFile(new Blob([readFileSync(path)], { type }), { hasChanged, read }));
}

module.exports = { openAsBlob };
