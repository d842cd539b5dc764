'use strict';
// The key and the certificates of a PKCS #12 archive (RFC 7292), as OpenSSL 3 writes one.

const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { createPrivateKey } = require('../crypto/key-input.js');
const { decryptKey } = require('../crypto/keys.native');

/** @typedef {{ whole: Uint8Array, contents: Uint8Array }} Element */

/** Object identifiers, as their contents in DER. */
const [DATA, PBES2] = ['2a864886f70d010701', '2a864886f70d01050d'];
const [KEY_BAG, SHROUDED_KEY_BAG, CERTIFICATE_BAG] = ['01', '02', '03'].map((last) => `2a864886f70d010c0a01${last}`);

/** The elements of DER that are inside one. @param {{ contents: Uint8Array } | undefined} parent @returns {Element[]} */
function childrenOf(parent) {
  const elements = [];
  for (let rest = parent?.contents ?? new Uint8Array(); rest.length > 0;) {
    const start = 2 + (rest[1] > 0x80 ? rest[1] - 0x80 : 0);
    const end = start + (start > 2 ? rest.subarray(2, start).reduce((sum, byte) => sum * 256 + byte, 0) : rest[1]);
    if (!(end <= rest.length)) throw new Error('not enough data');
    elements.push({ whole: rest.subarray(0, end), contents: rest.subarray(start, end) });
    rest = rest.subarray(end);
  }
  if (elements.length === 0) throw new Error('not enough data');
  return elements;
}

/** @param {Element | undefined} element */
const first = (element) => childrenOf(element)[0];

/** @param {Element} element */
const hexOf = ({ contents }) => Buffer.from(contents).toString('hex');

/** @param {number} tag @param {Uint8Array[]} parts */
function encode(tag, ...parts) {
  const contents = Buffer.concat(parts);
  const length = Buffer.from(contents.length.toString(16).replace(/^.(?:..)*$/, '0$&'), 'hex');
  return Buffer.concat([Buffer.from(contents.length < 0x80 ? [tag] : [tag, 0x80 + length.length]), length, contents]);
}

/** The scheme is that of an encrypted key. @param {Element} algorithm @param {Element} encrypted @param {string} passphrase */
function decrypt(algorithm, encrypted, passphrase) {
  if (hexOf(first(algorithm)) !== PBES2)
    unsupported('A PFX file with a legacy cipher', 'export it again with OpenSSL 3, or use PEM');
  try {
    return decryptKey(encode(0x30, algorithm.whole, encode(0x04, encrypted.contents)), Buffer.from(passphrase));
  } catch {
    throw new Error('mac verify failure');
  }
}

/** @param {Uint8Array} archive @param {string} passphrase */
function readArchive(archive, passphrase) {
  /** @param {Element} info A ContentInfo. */
  const open = (info) => {
    const [type, content] = childrenOf(info);
    if (hexOf(type) === DATA) return childrenOf(first(first(content)));
    const [, algorithm, encrypted] = childrenOf(childrenOf(first(content))[1]);
    return childrenOf(childrenOf({ contents: decrypt(algorithm, encrypted, passphrase) })[0]);
  };
  const bags = open(childrenOf(childrenOf({ contents: archive })[0])[1])
    .flatMap(open)
    .map(childrenOf);
  const valuesOf = (/** @type {string} */ wanted) =>
    bags.flatMap(([type, value]) => (hexOf(type) === wanted ? [first(value)] : []));
  const [der] = [
    ...valuesOf(KEY_BAG).map(({ whole }) => whole),
    ...valuesOf(SHROUDED_KEY_BAG)
      .map(childrenOf)
      .map(([algorithm, encrypted]) => decrypt(algorithm, encrypted, passphrase)),
  ];
  return {
    key: der && createPrivateKey({ key: der, format: 'der', type: 'pkcs8' }),
    certificates: valuesOf(CERTIFICATE_BAG).map((bag) => first(childrenOf(bag)[1]).contents),
  };
}

module.exports = { readArchive };
