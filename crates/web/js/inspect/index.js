'use strict';
// Any value as text, as Node's `util.inspect` writes it. The printer walks the value; for each object,
// `shapes.js` says what to show and `layout.js` breaks that into lines.

const { defaultOptions } = require('./format.js');
const { Printer, customInspect } = require('./printer.js');

/**
 * @typedef {object} Settings
 * @property {boolean} showHidden
 * @property {number | null} depth
 * @property {boolean} colors
 * @property {boolean} customInspect
 * @property {boolean} showProxy
 * @property {number} maxArrayLength
 * @property {number} maxStringLength
 * @property {number} breakLength
 * @property {boolean | number} compact
 * @property {boolean | ((left: string, right: string) => number)} sorted
 * @property {boolean | 'get' | 'set'} getters
 * @property {boolean} numericSeparator
 */
/** @typedef {(text: string, style: string) => string} Stylize */
/** @typedef {Partial<Settings> & { stylize?: Stylize }} InspectOptions */

const palette = () => require('./palette.js');

/** @type {Stylize} */
const withoutStyle = (text) => text;

/** @type {Stylize} */
const withColour = (text, style) => palette().paint(text, style);

/**
 * @param {unknown} value
 * @param {InspectOptions | boolean} [options] Or `showHidden`, in the old form where depth and colours follow.
 * @param {[depth?: number | null, colors?: boolean]} positional
 * @returns {string}
 */
function inspect(value, options, ...positional) {
  const settings = { stylize: withoutStyle, ...defaultOptions };
  if (positional[0] !== undefined) settings.depth = positional[0];
  if (positional[1] !== undefined) settings.colors = positional[1];
  Object.assign(settings, typeof options === 'boolean' ? { showHidden: options } : options);
  if (settings.colors) settings.stylize = withColour;
  if (settings.maxArrayLength === null) settings.maxArrayLength = Infinity;
  if (settings.maxStringLength === null) settings.maxStringLength = Infinity;
  return new Printer(settings, inspect).print(value, 0);
}

/**
 * @param {'colors' | 'styles'} name
 * @returns {PropertyDescriptor}
 */
function paletteProperty(name) {
  return {
    enumerable: true,
    configurable: true,
    get: () => palette()[name],
    set(value) {
      palette()[name] = value;
    },
  };
}

inspect.custom = customInspect;
Object.defineProperties(inspect, {
  defaultOptions: {
    get: () => defaultOptions,
    set(options) {
      Object.assign(defaultOptions, options);
    },
  },
  colors: paletteProperty('colors'),
  styles: paletteProperty('styles'),
});

module.exports = { inspect };
