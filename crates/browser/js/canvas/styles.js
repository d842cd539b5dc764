'use strict';
// The drawing state of a 2D context, and its gradients and patterns: https://html.spec.whatwg.org/#drawing-state

const { defineInterface, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { domError, splitTokens } = require('../base/idl.js');
const { toMatrix2d } = require('../style/matrix-init.js');
const { isValue, parseColor, parseFont } = require('../style/values.native');

class CanvasGradient {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'CanvasGradient');
  }

  /** Nothing is painted, so a stop is only checked. @param {number} offset @param {string} color */
  addColorStop(offset, color) {
    const member = 'CanvasGradient.addColorStop';
    requireArguments(arguments.length, 2, member);
    if (!Number.isFinite(+offset)) throw typeError(member, 'The provided double value is non-finite.');
    if (+offset < 0 || +offset > 1)
      throw domError('IndexSizeError', member, `The provided value (${+offset}) is outside the range (0.0, 1.0).`);
    if (!parseColor(`${color}`))
      throw domError('SyntaxError', member, `The value provided ('${color}') could not be parsed as a color.`);
  }
}

class CanvasPattern {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'CanvasPattern');
  }

  /** @param {unknown} [transform] */
  setTransform(transform = undefined) {
    toMatrix2d(transform, 'CanvasPattern.setTransform');
  }
}

defineInterface(CanvasGradient);
defineInterface(CanvasPattern);

/**
 * The initial value, and what a value that is assigned becomes. It is ignored if that is undefined.
 * @typedef {[initial: unknown, convert: (value: any, canvas: import('./context.js').Canvas) => unknown]} Attribute
 */

/** @param {string} words The initial one first. @returns {Attribute} */
function keyword(words) {
  const all = splitTokens(words);
  return [all[0], (value) => all.find((word) => word === `${value}`)];
}

/** @param {number} initial @param {(value: number) => boolean} [isAllowed] @returns {Attribute} */
const number = (initial, isAllowed = () => true, round = Math.fround) => [
  initial,
  (value) => (Number.isFinite(+value) && isAllowed(+value) ? round(+value) : undefined),
];

/** @type {Attribute[1]} */
const toColor = (value, canvas) => parseColor(/^\s*currentcolor\s*$/i.test(value) ? canvas.style('color') : `${value}`);

/** @type {Attribute} */
const PAINT = [
  '#000000',
  (value, canvas) =>
    value instanceof CanvasGradient || value instanceof CanvasPattern ? value : toColor(value, canvas),
];

/** @type {Attribute} */
const SPACING = [
  '0px',
  (value) => (/[a-z]$/i.test(value) && isValue('outline-offset', `${value}`) ? `${value}`.toLowerCase() : undefined),
];

/** @type {Record<string, Attribute>} */
const ATTRIBUTES = {
  fillStyle: PAINT,
  strokeStyle: PAINT,
  globalAlpha: number(1, (alpha) => alpha >= 0 && alpha <= 1, Number),
  globalCompositeOperation: keyword(`
    source-over source-in source-out source-atop destination-over destination-in destination-out destination-atop
    lighter copy xor clear multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light
    difference exclusion hue saturation color luminosity`),
  filter: ['none', (value) => (isValue('filter', `${value}`) ? `${value}` : undefined)],
  imageSmoothingEnabled: [true, (value) => !!value],
  imageSmoothingQuality: keyword('low medium high'),
  shadowColor: ['rgba(0, 0, 0, 0)', toColor],
  shadowBlur: number(0, (blur) => blur >= 0),
  shadowOffsetX: number(0),
  shadowOffsetY: number(0),
  lineWidth: number(1, (width) => width > 0),
  lineCap: keyword('butt round square'),
  lineJoin: keyword('miter round bevel'),
  miterLimit: number(10, (limit) => limit > 0),
  lineDashOffset: number(0),
  font: [
    '10px sans-serif',
    // Only a relative size needs the style of the element, and finding that would force a recalculation.
    (value, canvas) =>
      parseFont(`${value}`, /\d(em|%)|larger|smaller/i.test(value) ? parseFloat(canvas.style('font-size')) : 16),
  ],
  textAlign: keyword('start end left right center'),
  textBaseline: keyword('alphabetic top hanging middle ideographic bottom'),
  direction: keyword('inherit ltr rtl'),
  lang: ['inherit', (value) => `${value}`],
  letterSpacing: SPACING,
  wordSpacing: SPACING,
  fontKerning: keyword('auto normal none'),
  fontStretch: keyword(
    'normal ultra-condensed extra-condensed condensed semi-condensed semi-expanded expanded extra-expanded ultra-expanded',
  ),
  fontVariantCaps: keyword('normal small-caps all-small-caps petite-caps all-petite-caps unicase titling-caps'),
  textRendering: keyword('auto optimizeSpeed optimizeLegibility geometricPrecision'),
};

module.exports = { ATTRIBUTES, CanvasGradient, CanvasPattern };
