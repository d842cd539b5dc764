'use strict';
// Moves a selection through a text, which is that of a field or of any other content:
// https://w3c.github.io/selection-api/#dom-selection-modify

const { paragraphAround, stepByCharacter, stepBySegment, stepByWord } = require('./boundaries.js');

/**
 * @typedef {{ start: number, end: number }} Line
 * @typedef {object} LaidOutText
 * @property {string} text
 * @property {() => Line[]} lines
 * @property {(index: number, isUpstream: boolean) => number[]} caretRect
 * @property {(line: any, x: number) => number} indexOnLine
 * @typedef {object} TextSelection
 * @property {number} anchor
 * @property {number} focus
 * @property {boolean} [isUpstream] Where a line wraps, the focus is at the end of that line.
 * @property {number} [x] Where a series of moves up and down began.
 * @typedef {Omit<TextSelection, 'anchor'>} Caret
 */

/** @param {Line[]} lines @param {Caret} caret */
const lineNumberOf = (lines, { focus, isUpstream }) =>
  isUpstream ? lines.findIndex(({ end }) => focus <= end) : lines.findLastIndex(({ start }) => start <= focus);

/**
 * @param {LaidOutText} content
 * @param {Caret} caret
 * @param {boolean} isBackward
 * @param {(ahead: Line[], own: Line) => Line | undefined} choose With no line, the caret goes to the end of the text.
 * @returns {Caret}
 */
function stepByLines(content, caret, isBackward, choose) {
  const [lines, x = content.caretRect(caret.focus, !!caret.isUpstream)[0]] = [content.lines(), caret.x];
  const number = lineNumberOf(lines, caret);
  const line = choose(isBackward ? lines.slice(0, number).reverse() : lines.slice(number + 1), lines[number]);
  if (!line) return { focus: isBackward ? 0 : content.text.length, x };
  const focus = content.indexOnLine(line, x);
  return { focus, isUpstream: focus === line.end && focus > line.start, x };
}

/**
 * @param {LaidOutText} content
 * @param {Caret} caret
 * @param {boolean} isBackward
 * @param {string | number} granularity A keyword of `Selection.modify`, or the most pixels to go up or down.
 * @returns {Caret}
 */
function step(content, caret, isBackward, granularity) {
  const [{ text }, { focus }] = [content, caret];
  const [start, end] = paragraphAround(text, focus);
  switch (granularity) {
    case 'character':
      return { focus: stepByCharacter(text, focus, isBackward) };
    case 'word':
      return { focus: stepByWord(text, focus, isBackward) };
    case 'sentence':
    case 'sentenceboundary':
      return { focus: stepBySegment(text, focus, isBackward, 'sentence') };
    case 'paragraph':
      return stepByLines(content, caret, isBackward, (ahead) =>
        ahead.find((line) => line.end < start || line.start > end),
      );
    case 'line':
      return stepByLines(content, caret, isBackward, (ahead) => ahead[0]);
    case 'lineboundary': {
      const lines = content.lines();
      const line = lines[lineNumberOf(lines, caret)] ?? { start, end };
      return isBackward ? { focus: line.start } : { focus: line.end, isUpstream: true };
    }
    case 'paragraphboundary':
      return { focus: isBackward ? start : end };
    case 'documentboundary':
      return { focus: isBackward ? 0 : text.length };
    default:
      return stepByLines(content, caret, isBackward, (ahead, own) => {
        const top = (/** @type {Line} */ line) => content.caretRect(line.start, false)[1];
        const beyond = ahead.findIndex((line) => Math.abs(top(line) - top(own)) > Number(granularity));
        return beyond < 0 ? undefined : (ahead[beyond - 1] ?? own);
      });
  }
}

/**
 * @param {LaidOutText} content
 * @param {TextSelection} selection
 * @param {boolean} extendsIt
 * @param {boolean} isBackward
 * @param {string | number} granularity
 * @returns {TextSelection}
 */
function modified(content, selection, extendsIt, isBackward, granularity) {
  const { anchor, focus } = selection;
  if (extendsIt) return { anchor, ...step(content, selection, isBackward, granularity) };
  const edge = isBackward ? Math.min(anchor, focus) : Math.max(anchor, focus);
  if (anchor !== focus && granularity === 'character') return { anchor: edge, focus: edge };
  const isFromEdge = edge !== focus && (granularity === 'line' || granularity === 'paragraph');
  const start = isFromEdge ? { focus: edge, x: selection.x ?? content.caretRect(focus, false)[0] } : selection;
  const caret = step(content, start, isBackward, granularity);
  return { anchor: caret.focus, ...caret };
}

module.exports = { modified, step };
