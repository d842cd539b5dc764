'use strict';
// `Intl.Segmenter`, with its segments and their iterator.

const { defineClass, defineMembers } = require('./classes.js');
const { canonicalizeLocaleList, resolveLocale } = require('./locales.js');
const { checkLocaleMatcher, keyOf, requireOptions, stringOption } = require('./options.js');
const { slotsOf, withSlots } = require('./slots.js');
const native = require('./text.native');

/** @typedef {{ input: string, ends: number[], areWordLike: boolean[] | undefined }} Segments */

/**
 * @param {Segments} segments
 * @param {number} number Of the segment, from 0.
 */
function segmentData({ input, ends, areWordLike }, number) {
  const index = number === 0 ? 0 : ends[number - 1];
  const segment = input.slice(index, ends[number]);
  return areWordLike ? { segment, index, input, isWordLike: areWordLike[number] } : { segment, index, input };
}

const iteratorPrototype = defineMembers(Object.create(Iterator.prototype), 'Segmenter String Iterator', {
  next() {
    const slots = slotsOf(this, 'SegmentIterator', '%SegmentIterator.prototype%.next');
    if (slots.next === slots.segments.ends.length) return { value: undefined, done: true };
    return { value: segmentData(slots.segments, slots.next++), done: false };
  },
});

const segmentsPrototype = defineMembers({}, undefined, {
  /** @param {any} given */
  containing(given) {
    /** @type {Segments} */
    const segments = slotsOf(this, 'Segments', '%Segments.prototype%.containing');
    const index = Math.trunc(given) || 0;
    if (index < 0 || index >= segments.input.length) return undefined;
    let [low, high] = [0, segments.ends.length - 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (segments.ends[middle] <= index) low = middle + 1;
      else high = middle;
    }
    return segmentData(segments, low);
  },
  [Symbol.iterator]() {
    const segments = slotsOf(this, 'Segments', '%SegmentIsPrototype%[@@iterator]');
    return withSlots(Object.create(iteratorPrototype), 'SegmentIterator', { segments, next: 0 });
  },
});

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = requireOptions(givenOptions);
  checkLocaleMatcher(options, method);
  const { locale, dataLocale } = resolveLocale('Segmenter', requested);
  const granularity = stringOption(options, 'granularity', ['grapheme', 'word', 'sentence'], method, 'grapheme');
  return { key: keyOf({ locale: dataLocale, granularity }), locale, granularity };
}

module.exports = defineClass({
  name: 'Segmenter',
  initialize,
  members: {
    resolvedOptions() {
      const { locale, granularity } = slotsOf(this, 'Segmenter', 'Intl.Segmenter.prototype.resolvedOptions');
      return { locale, granularity };
    },
    /** @param {unknown} text */
    segment(text) {
      const { key, granularity } = slotsOf(this, 'Segmenter', 'Intl.Segmenter.prototype.segment');
      const input = `${text}`;
      const [ends, areWordLike] = native.segment(key, input);
      const segments = { input, ends, areWordLike: granularity === 'word' ? areWordLike : undefined };
      return withSlots(Object.create(segmentsPrototype), 'Segments', segments);
    },
  },
});
