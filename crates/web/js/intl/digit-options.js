'use strict';
// The options on notation and digits, which number formats and plural rules share.

const { numberOption, stringOption } = require('./options.js');

/** @typedef {import('./options.js').Options} Options */

const NOTATIONS = ['standard', 'scientific', 'engineering', 'compact'];
const COMPACT_DISPLAYS = ['short', 'long'];
const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];
const MODES = ['ceil', 'floor', 'expand', 'trunc', 'halfCeil', 'halfFloor', 'halfExpand', 'halfTrunc', 'halfEven'];
const PRIORITIES = ['auto', 'morePrecision', 'lessPrecision'];
const TRAILING_ZERO_DISPLAYS = ['auto', 'stripIfInteger'];

/** @typedef {[least: number, most: number]} Bounds */

/**
 * @param {Options} options
 * @param {string} method
 */
function notationOption(options, method) {
  return stringOption(options, 'notation', NOTATIONS, method, 'standard');
}

/**
 * Undefined unless the notation is compact.
 * @param {Options} options
 * @param {string} notation
 * @param {string} method
 */
function compactDisplayOption(options, notation, method) {
  const display = stringOption(options, 'compactDisplay', COMPACT_DISPLAYS, method, 'short');
  return notation === 'compact' ? display : undefined;
}

/**
 * @param {unknown} givenLeast
 * @param {unknown} givenMost
 * @param {Bounds} defaults
 * @returns {Bounds}
 */
function fractionDigits(givenLeast, givenMost, defaults) {
  const least = numberOption(givenLeast, 'minimumFractionDigits', 0, 100);
  const most = numberOption(givenMost, 'maximumFractionDigits', 0, 100) ?? Math.max(defaults[1], least ?? 0);
  if (least !== undefined && least > most) throw new RangeError('maximumFractionDigits value is out of range.');
  return [least ?? Math.min(defaults[0], most), most];
}

/**
 * @param {unknown} givenLeast
 * @param {unknown} givenMost
 * @returns {Bounds}
 */
function significantDigits(givenLeast, givenMost) {
  const least = numberOption(givenLeast, 'minimumSignificantDigits', 1, 21, 1);
  return [least, numberOption(givenMost, 'maximumSignificantDigits', least, 21, 21)];
}

/**
 * https://tc39.es/ecma402/#sec-setnumberformatdigitoptions
 * @param {Options} options
 * @param {Bounds} defaults Of the fraction digits.
 * @param {string} notation
 * @param {string} method
 * @returns Two groups of resolved options, each in its order. Digits that do not count are undefined.
 */
function digitOptions(options, defaults, notation, method) {
  const minimumIntegerDigits = numberOption(options.minimumIntegerDigits, 'minimumIntegerDigits', 1, 21, 1);
  const { minimumFractionDigits, maximumFractionDigits, minimumSignificantDigits, maximumSignificantDigits } = options;
  const roundingIncrement = numberOption(options.roundingIncrement, 'roundingIncrement', 1, 5000, 1);
  if (!INCREMENTS.includes(roundingIncrement)) throw new RangeError('roundingIncrement value is out of range.');
  const roundingMode = stringOption(options, 'roundingMode', MODES, method, 'halfExpand');
  let roundingPriority = stringOption(options, 'roundingPriority', PRIORITIES, method, 'auto');
  const trailingZeroDisplay = stringOption(options, 'trailingZeroDisplay', TRAILING_ZERO_DISPLAYS, method, 'auto');

  const hasSignificant = minimumSignificantDigits !== undefined || maximumSignificantDigits !== undefined;
  const hasFraction = minimumFractionDigits !== undefined || maximumFractionDigits !== undefined;
  const needsBoth = roundingPriority !== 'auto';
  let significant, fraction;
  if (needsBoth || hasSignificant) significant = significantDigits(minimumSignificantDigits, maximumSignificantDigits);
  if (needsBoth || (!hasSignificant && (hasFraction || notation !== 'compact'))) {
    const most = roundingIncrement === 1 ? defaults[1] : defaults[0];
    fraction = fractionDigits(minimumFractionDigits, maximumFractionDigits, [defaults[0], most]);
  }
  if (!significant && !fraction) [significant, fraction, roundingPriority] = [[1, 2], [0, 0], 'morePrecision'];
  if (roundingIncrement !== 1) {
    if (significant || !fraction) throw new TypeError('RoundingType is not fractionDigits');
    if (fraction[0] !== fraction[1]) throw new RangeError('maximumFractionDigits value is out of range.');
  }
  return {
    digits: {
      minimumIntegerDigits,
      minimumFractionDigits: fraction?.[0],
      maximumFractionDigits: fraction?.[1],
      minimumSignificantDigits: significant?.[0],
      maximumSignificantDigits: significant?.[1],
    },
    rounding: { roundingIncrement, roundingMode, roundingPriority, trailingZeroDisplay },
  };
}

/**
 * What `resolvedOptions` gives. V8 reads it back from ICU, and overlooks it when zeros are stripped.
 * @param {{ roundingPriority: string, trailingZeroDisplay: string }} rounding
 */
function shownPriority({ roundingPriority, trailingZeroDisplay }) {
  return trailingZeroDisplay === 'auto' ? roundingPriority : 'auto';
}

module.exports = { compactDisplayOption, digitOptions, notationOption, shownPriority };
