'use strict';
// Keyframes as scripts give and get them: https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument

const { isObject, typeError } = require('#web/webidl.js');
const { toKeyword } = require('../base/idl.js');
const { isProperty } = require('../style/sheets.native');
const { LINEAR, spreadEvenly } = require('./easing.js');
const { toEasing } = require('./timing.js');

/**
 * @typedef {object} Keyframe
 * @property {number | null} offset
 * @property {number} computedOffset
 * @property {import('./easing.js').Easing} easing
 * @property {string} composite
 * @property {[property: string, value: string][]} values Later ones override earlier ones.
 */

const COMPOSITES = ['replace', 'add', 'accumulate'];
const NOT_ANIMATABLE = /^(animation|transition|direction$|writing-mode$|unicode-bidi$|contain$|will-change$)/;

/** @param {string} property */
const isAnimatable = (property) => !NOT_ANIMATABLE.test(property);

/** @param {string} key @returns {string | null} */
function propertyFor(key) {
  if (key.startsWith('--')) return key;
  if (key.includes('-') || key === 'float' || key === 'offset') return null;
  const property = key
    .replace(/^css(?=Float$|Offset$)/, '')
    .replace(/(?<!^)[A-Z]/g, '-$&')
    .toLowerCase();
  return isProperty(property) && isAnimatable(property) ? property : null;
}

/** @param {string} property */
function keyFor(property) {
  if (property.startsWith('--')) return property;
  return property.replace(/^(float|offset)$/, 'css-$1').replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * Sorted by name, which puts a shorthand ahead of the longhands that override it.
 * @param {any} object
 * @returns {[property: string, value: any][]}
 */
function propertiesOf(object) {
  return Object.keys(object)
    .sort()
    .flatMap((key) => {
      const property = propertyFor(key);
      return property ? [[property, object[key]]] : [];
    });
}

/**
 * @param {number | null} offset
 * @param {Keyframe['values']} values
 * @returns {Keyframe}
 */
function keyframe(offset, values, easing = LINEAR, composite = 'auto') {
  return { offset, computedOffset: offset ?? 1, easing, composite, values };
}

/** @param {any} value @returns {any[]} */
const toList = (value) =>
  isObject(value) && Symbol.iterator in value ? Array.from(/** @type {any} */ (value)) : [value];

/** @param {unknown} value @param {string} member */
const toComposite = (value, member) => toKeyword(value, [...COMPOSITES, 'auto'], 'CompositeOperationOrAuto', member);

/** @param {any} given @param {string} member */
function readFrame(given, member) {
  if (given !== null && given !== undefined && !isObject(given)) {
    throw typeError(member, 'Keyframes must be objects, or null or undefined');
  }
  const { composite = 'auto', easing = 'linear', offset = null } = /** @type {any} */ (given ?? {});
  /** @type {Keyframe['values']} */
  const values = propertiesOf(given ?? {}).map(([property, value]) => [property, `${value}`]);
  return keyframe(offset === null ? null : +offset, values, toEasing(easing, member), toComposite(composite, member));
}

/** @param {any} given A list of values for each property. @param {string} member */
function readLists(given, member) {
  const { composite = 'auto', easing = 'linear', offset = [] } = given;
  /** @type {Map<number, Keyframe['values']>} */
  const byPlace = new Map();
  for (const [property, values] of propertiesOf(given)) {
    toList(values).forEach((value, index, { length }) => {
      const place = length === 1 ? 1 : index / (length - 1);
      byPlace.set(place, [...(byPlace.get(place) ?? []), [property, `${value}`]]);
    });
  }
  const offsets = toList(offset).map((each) => (each === null ? null : +each));
  const easings = toList(easing).map((each) => toEasing(each, member));
  const composites = toList(composite).map((each) => toComposite(each, member));
  return Array.from(byPlace)
    .sort(([a], [b]) => a - b)
    .map(([place, values], index) => ({
      ...keyframe(
        offsets[index] ?? null,
        values,
        easings[index % easings.length],
        composites[index % composites.length],
      ),
      computedOffset: place,
    }));
}

/**
 * @param {any} given
 * @param {string} member
 * @returns {Keyframe[]}
 */
function readKeyframes(given, member) {
  if (given === null || given === undefined) return [];
  if (!isObject(given)) throw typeError(member, "parameter 1 is not of type 'object'.");
  const isList = Symbol.iterator in given;
  const frames = isList ? toList(given).map((frame) => readFrame(frame, member)) : readLists(given, member);
  const offsets = frames.flatMap(({ offset }) => offset ?? []);
  if (offsets.some((offset) => !(offset >= 0 && offset <= 1))) {
    throw typeError(member, 'Offsets must be null or in the range [0,1].');
  }
  if (offsets.some((offset, index) => offset < offsets[index - 1])) {
    throw typeError(member, 'Offsets must be monotonically non-decreasing.');
  }
  if (isList || offsets.length > 0) {
    const last = frames.length - 1;
    const places = frames.map(({ offset }, index) => offset ?? (index === last ? 1 : index === 0 ? 0 : null));
    spreadEvenly(places).forEach((place, index) => (frames[index].computedOffset = place));
  }
  return frames;
}

/** @param {Keyframe} frame */
function showKeyframe({ offset, easing, composite, values, computedOffset }) {
  const isCustom = (/** @type {string[]} */ [property]) => Number(property.startsWith('--'));
  const named = values.toSorted((a, b) => isCustom(a) - isCustom(b)).map(([name, value]) => [keyFor(name), value]);
  return { offset, easing: easing.text, composite, ...Object.fromEntries(named), computedOffset };
}

module.exports = { COMPOSITES, isAnimatable, keyframe, readKeyframes, showKeyframe };
