'use strict';
// Weighted sums of computed values, given as CSS text: https://drafts.csswg.org/css-values-4/#combining-values

/** @typedef {[from: number, to: number]} Weights */

const NUMERIC = /(rgba?\([^()]*\)|calc\([^()]*\)|(?<![\w#.-])[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?(?:%|[a-z]*))/;
const DIMENSION = /^([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)(%|[a-z]*)$/;
/** @type {Record<string, number>} */
const DEGREES = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };

const MOST_REMEMBERED = 1000;

/** @param {number} number */
const format = (number) => `${Number.isInteger(number) ? number : Number(number.toFixed(6))}`;
/** @type {(value: number, min: number, max: number) => number} */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/**
 * Each frame asks about the same few texts. What it gives must not be changed.
 * @template T
 * @param {(text: string) => T} parse
 * @returns {(text: string) => T}
 */
function remembered(parse) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return (text) => {
    if (!known.has(text)) {
      if (known.size === MOST_REMEMBERED) known.clear();
      known.set(text, parse(text));
    }
    return /** @type {T} */ (known.get(text));
  };
}

/** Text and numeric values, by turns. */
const partsOf = remembered((text) => text.split(NUMERIC));
const sideOf = remembered(amountsOf);

/**
 * @param {string} text A number with its unit, or a sum of such.
 * @returns {Map<string, number> | null} the amount of each unit
 */
function amountsOf(text) {
  const terms = text.startsWith('calc(') ? text.slice(5, -1).replaceAll(' - ', ' + -').split(' + ') : [text];
  const amounts = new Map();
  for (const term of terms) {
    const [, number, unit] = DIMENSION.exec(term) ?? [];
    if (!number) return null;
    amounts.set(DEGREES[unit] ? 'deg' : unit, Number(number) * (DEGREES[unit] ?? 1));
  }
  return amounts;
}

/** @type {(from: string, to: string, weights: Weights) => string | null} */
function blendAmounts(from, to, weights) {
  const [start, end] = [sideOf(from), sideOf(to)];
  if (!start || !end) return null;
  const [first] = start.keys();
  if (start.size === 1 && end.size === 1 && end.has(first))
    return format(Number(start.get(first)) * weights[0] + Number(end.get(first)) * weights[1]) + first;
  const sides = [start, end];
  const units = [...new Set(sides.flatMap((side) => [...side.keys()]))].sort();
  // Only a zero may go without the unit that the other side has.
  if (units.length > 1 && units[0] === '' && sides.some((side) => side.get(''))) return null;
  const terms = (units.length > 1 ? units.filter(Boolean) : units).map(
    (unit) => format((sides[0].get(unit) ?? 0) * weights[0] + (sides[1].get(unit) ?? 0) * weights[1]) + unit,
  );
  return terms.length === 1 ? terms[0] : `calc(${terms.join(' + ').replaceAll('+ -', '- ')})`;
}

/** @type {(from: string, to: string, weights: Weights) => string} With premultiplied alpha. */
function blendColors(from, to, weights) {
  const [a, b] = [from, to].map((color) => [...(color.match(/[\d.]+/g) ?? []).map(Number), 1]);
  const alpha = clamp(a[3] * weights[0] + b[3] * weights[1], 0, 1);
  const channels = [0, 1, 2].map((index) => {
    const sum = a[index] * a[3] * weights[0] + b[index] * b[3] * weights[1];
    return alpha === 0 ? 0 : Math.round(clamp(sum / alpha, 0, 255));
  });
  return alpha === 1 ? `rgb(${channels.join(', ')})` : `rgba(${channels.join(', ')}, ${format(alpha)})`;
}

/**
 * Two values blend if they differ only in their numbers and colours.
 * @type {(from: string, to: string, weights: Weights) => string | null}
 */
function blend(from, to, weights) {
  const [a, b] = [partsOf(from), partsOf(to)];
  if (a.length !== b.length || a.length === 1) return null;
  const parts = a.map((part, index) => {
    if (index % 2 === 0) return part === b[index] ? part : null;
    return (part.startsWith('rgb') && b[index].startsWith('rgb') ? blendColors : blendAmounts)(part, b[index], weights);
  });
  return parts.includes(null) ? null : parts.join('');
}

/**
 * Splits at each `separator` that is outside parentheses and quotes.
 * @param {string} text
 */
const splitList = (text, separator = ',') => [...itemsOf(separator + text)];

/** Its text begins with the separator. */
const itemsOf = remembered((given) => {
  const [separator, text] = [given[0], given.slice(1)];
  const items = [''];
  let depth = 0;
  for (const piece of text.match(/"(?:\\.|[^"])*"|[\w.%-]+|./gs) ?? []) {
    depth += Number(piece === '(') - Number(piece === ')');
    if (piece === separator && depth === 0) items.push('');
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim()).filter(Boolean);
});

module.exports = { amountsOf, blend, clamp, format, splitList };
