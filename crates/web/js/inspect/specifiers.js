'use strict';
// What each percent specifier of a format string does with its argument.

const { formatArgument, isPrimitive } = require('./format.js');
const { kindOf, proxyDetails } = require('../values.native');

/** @typedef {import('./format.js').Conversion} Conversion */

/** @type {Conversion} */
const inspect = (value, options) => require('./index.js').inspect(value, options);

/** @type {Conversion} */
const uncoloured = (value, options) => formatArgument(value, options && { ...options, colors: false });

/**
 * Whether the program, not the language, has said how this object turns into text.
 * @param {object} object
 * @returns {boolean}
 */
function definesItsText(object) {
  if (kindOf(object) === 'Proxy') {
    const [target] = proxyDetails(object);
    return target !== null && definesItsText(target);
  }
  const methods = ['toString', Symbol.toPrimitive].filter((key) => typeof Reflect.get(object, key) === 'function');
  if (methods.length === 0) return false;
  let owner = object;
  while (!methods.some((key) => Object.hasOwn(owner, key))) owner = Object.getPrototypeOf(owner);
  return owner === object || !require('./naming.js').isLanguagePrototype(owner);
}

/**
 * @param {(value: any) => number} parse
 * @param {boolean} keepsBigInt
 * @returns {Conversion}
 */
function numeric(parse, keepsBigInt) {
  return (value, options) => {
    if (typeof value === 'symbol') return 'NaN';
    return uncoloured(keepsBigInt && typeof value === 'bigint' ? value : parse(value), options);
  };
}

/** @type {Record<string, Conversion | undefined>} */
const node = {
  s(value, options) {
    if (isPrimitive(value)) return uncoloured(value, options);
    if (typeof value === 'function' || definesItsText(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numeric(Number, true),
  i: numeric(Number.parseInt, true),
  f: numeric(Number.parseFloat, false),
  j(value) {
    try {
      return `${JSON.stringify(value)}`;
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
      throw error;
    }
  },
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

const pageInteger = numeric(Number.parseInt, false);

/** @type {Record<string, Conversion | undefined>} */
const browser = {
  s: (value) => String(value),
  d: pageInteger,
  i: pageInteger,
  f: node.f,
  o: inspect,
  O: inspect,
  c: node.c,
};

module.exports = { specifiers: { browser, node } };
