'use strict';
// `node:punycode`. It is deprecated, but older URL parsers still ask for it.

const native = require('./punycode.native');

/** @param {string | undefined} result */
function orRefuse(result) {
  if (result === undefined) throw new RangeError('Invalid input');
  return result;
}

/** @param {string} text */
const encode = (text) => orRefuse(native.encode(text));
/** @param {string} text */
const decode = (text) => orRefuse(native.decode(text));

/** Of an e-mail address, only the domain changes. @param {string} text @param {(label: string) => string} convert */
function mapLabels(text, convert) {
  const start = text.indexOf('@') + 1;
  return (
    text.slice(0, start) +
    text
      .slice(start)
      .split(/[.\u3002\uff0e\uff61]/)
      .map(convert)
      .join('.')
  );
}

module.exports = {
  version: '2.1.0',
  ucs2: {
    /** @param {string} text */
    decode: (text) => Array.from(text, (character) => character.codePointAt(0)),
    /** @param {number[]} points */
    encode: (points) => String.fromCodePoint(...points),
  },
  decode,
  encode,
  /** @param {string} text */
  toASCII: (text) => mapLabels(text, (label) => (/\P{ASCII}/u.test(label) ? `xn--${encode(label)}` : label)),
  /** @param {string} text */
  toUnicode: (text) =>
    mapLabels(text, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label)),
};
