'use strict';
// How each property gets from one computed value to another: https://drafts.csswg.org/web-animations-1/#animating-properties

const { isTyped } = require('../style/cascade.native');
const { blend, clamp, splitList } = require('./blend.js');
const { interpolateTransforms } = require('./transforms.js');

/** These properties animate discretely, even though their values may hold numbers. */
const DISCRETE =
  /^(content$|counter-|font-family$|grid-(row|column)-(start|end)$|grid-template-areas$|.*-image(-source)?$)/;
const INTEGER = /^(z-index|order|column-count|orphans|widows)$/;
const NEVER_NEGATIVE = /(^|-)(width|height|size|radius|gap)$|^(padding|flex-)/;
const FULL_STRENGTH_FILTERS = /^(brightness|contrast|opacity|saturate)\(/;

/** @param {string} value The same shadow or filter, with no effect. */
function withoutEffect(value) {
  const neutral = FULL_STRENGTH_FILTERS.test(value) ? '1' : '0';
  return value.replace(/rgba?\([^()]*\)|-?[\d.]+%?/g, (part) =>
    part.startsWith('rgb') ? 'rgba(0, 0, 0, 0)' : neutral,
  );
}

/**
 * Pads both values to the same length, for the properties that allow it.
 * @type {(property: string, from: string, to: string) => string[]}
 */
function align(property, from, to) {
  const separator = property.endsWith('-shadow') ? ',' : ' ';
  const lists = [from, to].map((value) => (value === 'none' ? [] : splitList(value, separator)));
  const longer = lists[Number(lists[1].length > lists[0].length)];
  /** @param {(list: string[], index: number) => string} missing */
  const pad = (missing) =>
    lists.map((list) => longer.map((_, index) => list[index] ?? missing(list, index)).join(`${separator.trim()} `));
  if (/(-shadow|filter)$/.test(property)) return pad((_, index) => withoutEffect(longer[index]));
  if (property === 'translate') return pad(() => '0px');
  if (property === 'rotate') return pad((_, index) => (index === longer.length - 1 ? '0deg' : longer[index]));
  return property === 'scale' ? pad((list, index) => (index === 1 && list[0]) || '1') : [from, to];
}

/** @type {(property: string, from: string, to: string, weights: [number, number]) => string | null} */
function combine(property, from, to, weights) {
  if ((property.startsWith('--') ? !isTyped(property) : DISCRETE.test(property)) || from.includes('url(')) return null;
  const [start, end] = align(property, from, to);
  const value = blend(start, end, weights);
  if (value === null) return null;
  if (property.startsWith('--')) return value;
  if (INTEGER.test(property)) return `${Math.round(Number(value))}`;
  if (property.endsWith('opacity')) return `${clamp(Number(value), 0, 1)}`;
  return NEVER_NEGATIVE.test(property) ? value.replace(/^-[\d.]+/, '0') : value;
}

/** @type {(property: string, from: string, to: string, share: number) => string | null} null if discrete */
function interpolateSmoothly(property, from, to, share) {
  if (property === 'transform') return interpolateTransforms(from, to, share);
  if (property !== 'visibility') return combine(property, from, to, [1 - share, share]);
  return from === 'visible' || to === 'visible' ? showThroughout('visible', from, to, share) : null;
}

/** @type {(shown: string, from: string, to: string, share: number) => string} */
const showThroughout = (shown, from, to, share) => (share <= 0 ? from : share >= 1 ? to : shown);

/** @type {(property: string, from: string, to: string, share: number) => string} */
function interpolate(property, from, to, share) {
  if (property === 'display' && (from === 'none' || to === 'none')) {
    return showThroughout(from === 'none' ? to : from, from, to, share);
  }
  return interpolateSmoothly(property, from, to, share) ?? (share < 0.5 ? from : to);
}

/** @type {(property: string, from: string, to: string) => boolean} */
const isInterpolable = (property, from, to) => interpolateSmoothly(property, from, to, 0.5) !== null;

/** @type {(property: string, underlying: string, value: string) => string} */
function add(property, underlying, value) {
  if (!/^(transform|.*filter|.*-shadow)$/.test(property)) return combine(property, underlying, value, [1, 1]) ?? value;
  return (
    [underlying, value].filter((list) => list !== 'none').join(property.endsWith('-shadow') ? ', ' : ' ') || 'none'
  );
}

module.exports = { add, interpolate, isInterpolable };
