'use strict';
// https://html.spec.whatwg.org/#textmetrics

const { internal } = require('#web/webidl.js');
const { defineRecord } = require('../base/idl.js');
const { measureText } = require('../style/values.native');

const TextMetrics = defineRecord(
  'TextMetrics',
  'width actualBoundingBoxLeft actualBoundingBoxRight fontBoundingBoxAscent fontBoundingBoxDescent ' +
    'actualBoundingBoxAscent actualBoundingBoxDescent hangingBaseline alphabeticBaseline ideographicBaseline',
);

/** There are no outlines of glyphs, so the height of the ink is estimated, in ems, from the kinds of letter. */
const [TALL, DEEP] = [0.72, 0.21];
/** The top of the em square, in ems, and the hanging baseline as a share of the ascent. */
const [EM_TOP, HANGING] = [0.76, 0.8];

/** @param {string} text @param {Record<string, any>} state */
function measure(text, state) {
  const isRightToLeft = state.direction === 'rtl';
  text = text.replace(/[\t\n\f\r]/g, ' ');
  const [advance, ascent, descent, size, xHeight] = measureText(state.font, text);
  /** @param {string} length */
  const pixels = (length) => parseFloat(length) * (/\dem$/i.test(length) ? size : 1);
  const width =
    advance + pixels(state.letterSpacing) * [...text].length + pixels(state.wordSpacing) * (text.split(' ').length - 1);
  const shares = { left: 0, center: 0.5, right: 1, start: +isRightToLeft, end: +!isRightToLeft };
  const left = width * Reflect.get(shares, state.textAlign);
  const emTop = Math.round(size * EM_TOP * 64) / 64;
  const heights = {
    top: emTop,
    hanging: ascent * HANGING,
    middle: emTop - size / 2,
    alphabetic: 0,
    ideographic: -descent,
    bottom: emTop - size,
  };
  const line = Reflect.get(heights, state.textBaseline);
  const inkAbove = /[^ acegm-su-z.,:;_+=<>~-]/.test(text) ? size * TALL : text.trim() ? xHeight : 0;
  const inkBelow = /[gjpqyQ,;_@|()[\]{}]/.test(text) ? size * DEEP : 0;
  const vertical = [ascent - line, descent + line, Math.round(inkAbove) - line, Math.round(inkBelow) + line];
  const baselines = [heights.hanging, 0, -descent].map((height) => height - line);
  return new TextMetrics(internal, [width, left, width - left, ...vertical, ...baselines].map(Math.fround));
}

module.exports = { TextMetrics, measure };
