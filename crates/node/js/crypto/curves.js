'use strict';
// The names of the elliptic curves, and the forms of their points.

const { Buffer } = require('../buffer.js');
const { lacks } = require('./errors.js');

/** @type {Record<string, { jwk: string, bits: number }>} By OpenSSL's name. */
const CURVES = Object.setPrototypeOf(
  {
    prime256v1: { jwk: 'P-256', bits: 256 },
    secp256k1: { jwk: 'secp256k1', bits: 256 },
    secp384r1: { jwk: 'P-384', bits: 384 },
    secp521r1: { jwk: 'P-521', bits: 521 },
  },
  null,
);
const ONLY_IN_NODE = /^(?:(?:sec[pt]|prime|brainpoolP|c2[pt]nb)\d+[a-z]\d|[BKP]-\d{3}|SM2|Oakley-.*|wap-wsg-.*)$/;

/** OpenSSL's name for a curve that has either name. @param {string} name */
function findCurve(name) {
  const found = Object.keys(CURVES).find((each) => each === name || CURVES[each].jwk === name);
  return found ?? (ONLY_IN_NODE.test(name) ? lacks(`The elliptic curve ${name}`) : undefined);
}

/** @param {Uint8Array} point Uncompressed. */
const coordinatesOf = (point) => [point.subarray(1, (point.length + 1) / 2), point.subarray((point.length + 1) / 2)];

/** @param {Uint8Array} point Uncompressed. @param {string} form */
function formatPoint(point, form) {
  const parity = point[point.length - 1] & 1;
  if (form === 'compressed') return Buffer.concat([Uint8Array.of(2 + parity), coordinatesOf(point)[0]]);
  return Buffer.concat([Uint8Array.of(form === 'hybrid' ? 6 + parity : 4), point.subarray(1)]);
}

module.exports = { CURVES, coordinatesOf, findCurve, formatPoint };
