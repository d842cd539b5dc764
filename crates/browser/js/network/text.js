'use strict';
// https://encoding.spec.whatwg.org/#decode

const { decodeWhole } = require('#web/encoding.native');

/** @param {string} contentType */
function charsetOf(contentType) {
  return /;\s*charset="?([^";]*)/i.exec(contentType)?.[1];
}

/**
 * @param {Uint8Array} bytes
 * @param {(string | undefined)[]} labels The first that names an encoding counts, unless there is a byte order mark.
 */
function decodeAs(bytes, ...labels) {
  return decodeWhole(
    bytes,
    labels.filter((label) => label !== undefined),
  );
}

module.exports = { charsetOf, decodeAs };
