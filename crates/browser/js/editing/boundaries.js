'use strict';
// Where the next character, word or sentence of a text ends, as Chromium has it on Linux.

const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const WORD = String.raw`${LETTER}+(?:(?:(?<=\p{L})['’](?=\p{L})|(?<=\d)[.,](?=\d))${LETTER}+)*`;
/** @type {RegExp | undefined} A word, a run of punctuation, or any other character but a space. */
let tokens;

/** @param {string} text @param {number} index @returns {[number, number]} the line around it */
function paragraphAround(text, index) {
  const end = text.indexOf('\n', index);
  return [index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1, end < 0 ? text.length : end];
}

/** @param {string} text @param {number} index @param {boolean} isBackward @param {string} granularity */
function stepBySegment(text, index, isBackward, granularity) {
  const [start, end] = paragraphAround(text, index);
  if (index === (isBackward ? start : end)) return Math.max(0, Math.min(index + (isBackward ? -1 : 1), text.length));
  const key = require('#web/intl/options.js').keyOf({ locale: 'en', granularity });
  const [ends] = require('#web/intl/text.native').segment(key, text.slice(start, end));
  const found = isBackward ? ends.findLast((each) => start + each < index) : ends.find((each) => start + each > index);
  return start + (found ?? 0);
}

/** @param {string} text @param {number} index @param {boolean} isBackward */
const stepByCharacter = (text, index, isBackward) => stepBySegment(text, index, isBackward, 'grapheme');

/** @param {string} text @param {number} index Backspace takes an accent off its letter, but an emoji as a whole. */
function stepByBackspace(text, index) {
  const start = stepByCharacter(text, index, true);
  const parts = Array.from(text.slice(start, index));
  const isWhole = parts.length < 2 || /[\u{1f000}-\u{1faff}]|\u200d|\u20e3|\ufe0f/u.test(parts.join(''));
  return isWhole ? start : index - parts[parts.length - 1].length;
}

/** @param {string} text @param {number} index @returns {number[][]} the start and the end of each token of its paragraph */
function tokensAround(text, index) {
  tokens ??= new RegExp(String.raw`${WORD}|[\p{P}+<=>^|~$]+|\S`, 'gu');
  const [start, end] = paragraphAround(text, index);
  const found = text.slice(start, end).matchAll(tokens);
  return Array.from(found, (match) => [start + match.index, start + match.index + match[0].length]);
}

/** @param {string} text @param {number} index @param {boolean} isBackward */
function stepByWord(text, index, isBackward) {
  const [edge, all] = [paragraphAround(text, index)[Number(!isBackward)], tokensAround(text, index)];
  if (index === edge) return stepByCharacter(text, index, isBackward);
  return (isBackward ? all.findLast(([start]) => start < index)?.[0] : all.find(([, end]) => end > index)?.[1]) ?? edge;
}

/** @param {string} text @param {number} index @returns {number[]} what a double click there selects */
function wordAround(text, index) {
  const [[start, end], all] = [paragraphAround(text, index), tokensAround(text, index)];
  if (index === end && end < text.length) return [end, end + 1];
  const place = index === end && index > start ? index - 1 : index;
  const gap = [all.findLast(([, to]) => to <= place)?.[1] ?? start, all.find(([from]) => from > place)?.[0] ?? end];
  return all.find(([from, to]) => from <= place && place < to) ?? gap;
}

module.exports = { paragraphAround, stepByBackspace, stepByCharacter, stepBySegment, stepByWord, wordAround };
