'use strict';
// URL, with a browser's blob URLs: https://w3c.github.io/FileAPI/#url

const { URL } = require('#web/url.js');
const { toUSVString, typeError } = require('#web/webidl.js');
const { addBlobUrl, removeBlobUrl } = require('./local-urls.native');

/** @param {unknown} blob */
function createObjectURL(blob) {
  const contents = require('#web/blob.js').blobContents(blob);
  if (!contents) throw typeError('URL.createObjectURL', 'Overload resolution failed.');
  const url = `blob:${require('./base/constants.js').ORIGIN}/${require('#web/crypto.js').randomUUID()}`;
  addBlobUrl(url, contents.type, contents.bytes);
  return url;
}

/** @param {string} url */
function revokeObjectURL(url) {
  removeBlobUrl(toUSVString(url));
}

module.exports = { URL: Object.assign(URL, { createObjectURL, revokeObjectURL }) };
