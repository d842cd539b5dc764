'use strict';
// The text of a `.env` file.

const { validateString } = require('../internal/validate.js');

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([^#=\s][^=\n]*?)[ \t]*=[ \t]*(?:(["'`])([^]*?)\2|([^#\n]*))/gm;

/** @param {string} text @returns {Record<string, string>} */
function parseEnv(text) {
  validateString(text, 'content');
  const pairs = [...text.replace(/^\ufeff|\r/g, '').matchAll(ASSIGNMENT)].map(([, name, quote, quoted, bare]) => [
    name,
    quote === '"' ? quoted.replaceAll('\\n', '\n') : (quoted ?? bare.trim()),
  ]);
  return Object.fromEntries(pairs.toSorted(([first], [second]) => (first < second ? -1 : Number(first > second))));
}

module.exports = { parseEnv };
