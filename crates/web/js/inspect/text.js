'use strict';
// Quoting strings and measuring them as a terminal shows them.
/* oxlint-disable no-control-regex -- control characters are this file's subject */

/** @type {Record<string, string | undefined>} */
const SHORT_ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

/** @param {string} character */
function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return SHORT_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

/**
 * Escapes backslashes, control characters and lone surrogates.
 * @param {string} text
 */
const escapeText = (text) => text.replace(/[\x00-\x1f\\\x7f-\x9f\ud800-\udfff]/gu, escapeCharacter);

/** @param {string} text */
const escapeWithQuotes = (text) => escapeText(text).replaceAll("'", "\\'");

/**
 * Picks the first kind of quotation mark that needs no escaping.
 * @param {string} text
 */
function quote(text) {
  if (!text.includes("'")) return `'${escapeText(text)}'`;
  if (!text.includes('"')) return `"${escapeText(text)}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escapeText(text)}\``;
  return `'${escapeWithQuotes(text)}'`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {string} text
 * @param {number} columns
 */
const indentFollowingLines = (text, columns) =>
  columns === 0 ? text : text.replaceAll('\n', `\n${' '.repeat(columns)}`);

/** @param {string} text */
const stripColours = (text) => text.replace(/\x1b\[\d\d?m/g, '');

/**
 * Removes ECMA-48 operating system commands, control sequences and short escapes.
 * @param {string} text
 */
const stripEscapeSequences = (text) =>
  text.replace(/\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-Z^-~]/g, '');

/** @param {string} text */
function displayWidth(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  return require('./unicode-width.js').unicodeWidth(stripEscapeSequences(text));
}

module.exports = {
  counted,
  displayWidth,
  escapeWithQuotes,
  indentFollowingLines,
  quote,
  stripColours,
  stripEscapeSequences,
};
