'use strict';

const palette = require('#web/inspect/palette.js');
const { invalidArgType } = require('../internal/errors.js');
const { validateBoolean, validateOneOf, validateString } = require('../internal/validate.js');
const process = require('../process.js');

const NORMAL_INTENSITY = 22;

/**
 * @param {string} format A name from `inspect.colors`, or a colour as `#rgb` or `#rrggbb`.
 * @returns {[on: number | string, off: number]}
 */
function codesOf(format) {
  if (typeof format === 'string' && /^#(?:[\da-f]{3}){1,2}$/i.test(format)) {
    const hex = format.length === 4 ? format.replace(/\w/g, '$&$&') : format;
    return [`38;2;${[1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16)).join(';')}`, 39];
  }
  validateOneOf(format, 'format', Object.getOwnPropertyNames(palette.colors));
  return palette.colors[format];
}

/**
 * Renews the style wherever a nested one would end it early.
 * @param {string} text
 * @param {[on: number | string, off: number]} codes
 */
function wrap(text, [on, off]) {
  const [start, end] = [`\x1b[${on}m`, `\x1b[${off}m`];
  // Bold and dim add up, so the inner one has to be ended as well.
  const renewal = off === NORMAL_INTENSITY ? end + start : start;
  return start + text.replaceAll(end, (_, index) => (index + end.length < text.length ? renewal : end)) + end;
}

/** @param {{ isTTY?: boolean }} stream */
function takesColour(stream) {
  const { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, TERM } = process.env;
  if (FORCE_COLOR !== undefined) return ['', '1', '2', '3', 'true'].includes(FORCE_COLOR);
  return stream.isTTY === true && !NO_COLOR && !NODE_DISABLE_COLORS && TERM !== 'dumb';
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: any }} [options]
 */
function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  if (
    validateStream &&
    stream !== undefined &&
    typeof (stream?.on ?? stream?.getWriter ?? stream?.getReader) !== 'function'
  ) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  const styles = [format]
    .flat()
    .filter((name) => name !== 'none')
    .map(codesOf);
  return validateStream && !takesColour(stream ?? process.stdout) ? text : styles.reduceRight(wrap, text);
}

module.exports = { styleText };
