'use strict';
// Turns the arguments of a console call into one line. Plain text and numbers never load the inspector.

/** @typedef {import('./index.js').InspectOptions} InspectOptions */
/** @typedef {(value: any, options: InspectOptions | undefined) => string} Conversion */

/** What `inspect.defaultOptions` holds. It lives here so that it can be consulted without loading the inspector. */
const defaultOptions = Object.seal(
  /** @type {import('./index.js').Settings} */ ({
    showHidden: false,
    depth: 2,
    colors: false,
    customInspect: true,
    showProxy: false,
    maxArrayLength: 100,
    maxStringLength: 10000,
    breakLength: 80,
    compact: 3,
    sorted: false,
    getters: false,
    numericSeparator: false,
  }),
);

/** @param {unknown} value */
const isPrimitive = (value) => value === null || (typeof value !== 'object' && typeof value !== 'function');

/**
 * Any primitive but a string, as source code would spell it.
 * @param {unknown} value
 */
function formatPrimitive(value) {
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

/** @type {Conversion} */
function formatArgument(value, options) {
  if (typeof value === 'string') return value;
  const isPlain = options === undefined && !defaultOptions.colors && !defaultOptions.numericSeparator;
  return isPlain && isPrimitive(value) ? formatPrimitive(value) : require('./index.js').inspect(value, options);
}

/** @type {Conversion} */
const formatPageArgument = (value, options) => (isPrimitive(value) ? String(value) : formatArgument(value, options));

/**
 * @param {'node' | 'browser'} flavour
 * @param {InspectOptions | undefined} options
 * @param {unknown[]} args
 */
function formatList(flavour, options, args) {
  if (args.length === 0) return '';
  const formatLoose = flavour === 'node' ? formatArgument : formatPageArgument;
  const first = args[0];
  let line;
  let next = 1;
  if (typeof first === 'string' && args.length > 1 && first.includes('%')) {
    const { specifiers } = require('./specifiers.js');
    line = first.replace(/%./g, (specifier) => {
      if (specifier === '%%') return '%';
      const convert = specifiers[flavour][specifier[1]];
      return convert && next < args.length ? convert(args[next++], options) : specifier;
    });
  } else {
    line = formatLoose(first, options);
  }
  while (next < args.length) line += ` ${formatLoose(args[next++], options)}`;
  return line;
}

/** @param {...unknown} args */
function format(...args) {
  return formatList('node', undefined, args);
}

/**
 * @param {InspectOptions} options
 * @param {...unknown} args
 */
function formatWithOptions(options, ...args) {
  return formatList('node', options, args);
}

module.exports = {
  defaultOptions,
  format,
  formatArgument,
  formatList,
  formatPrimitive,
  formatWithOptions,
  isPrimitive,
};
