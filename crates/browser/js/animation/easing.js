'use strict';
// https://drafts.csswg.org/css-easing/

/** @typedef {{ text: string, at: (progress: number, isBefore?: boolean) => number }} Easing */

/** @type {Easing} */
const LINEAR = { text: 'linear', at: (progress) => progress };

const CURVES = new Map([
  ['ease', [0.25, 0.1, 0.25, 1]],
  ['ease-in', [0.42, 0, 1, 1]],
  ['ease-out', [0, 0, 0.58, 1]],
  ['ease-in-out', [0.42, 0, 0.58, 1]],
]);
const STEP_POSITIONS = ['start', 'end', 'jump-start', 'jump-end', 'jump-both', 'jump-none'];
const NUMBER = /^[+-]?(\d+|\d*\.\d+)(e[+-]?\d+)?$/;
const HALVINGS = 30;

/** @param {string} text */
const toNumber = (text) => (NUMBER.test(text) ? Number(text) : NaN);

/**
 * @param {string} given
 * @returns {Easing | null} null if it is invalid
 */
function parseEasing(given) {
  const text = given.trim().toLowerCase();
  const curve = CURVES.get(text);
  if (curve) return bezier(curve, text);
  if (text === 'linear') return LINEAR;
  if (text === 'step-start' || text === 'step-end') return steps(['1', text.slice('step-'.length)]);
  const [, name, inside = ''] = /^([a-z-]+)\((.*)\)$/s.exec(text) ?? [];
  const parts = inside.split(',').map((part) => part.trim());
  if (name === 'cubic-bezier') return bezier(parts.map(toNumber));
  if (name === 'steps') return steps(parts);
  return name === 'linear' ? polyline(parts) : null;
}

/**
 * @param {number[]} points
 * @returns {Easing | null}
 */
function bezier(points, text = `cubic-bezier(${points.join(', ')})`) {
  const [x1, y1, x2, y2] = points;
  if (points.length !== 4 || points.some(Number.isNaN) || x1 < 0 || x1 > 1 || x2 < 0 || x2 > 1) return null;
  /** @type {(first: number, second: number, t: number) => number} */
  const along = (first, second, t) => 3 * (1 - t) * t * ((1 - t) * first + t * second) + t ** 3;
  /** @param {number} x Beyond its ends the curve goes on along its tangent. */
  const at = (x) => {
    if (x <= 0) return x * (x1 > 0 ? y1 / x1 : x2 > 0 ? y2 / x2 : 0);
    if (x >= 1) return 1 + (x - 1) * (x2 < 1 ? (1 - y2) / (1 - x2) : x1 < 1 ? (1 - y1) / (1 - x1) : 0);
    let [low, high] = [0, 1];
    for (let count = 0; count < HALVINGS; count++) {
      const middle = (low + high) / 2;
      if (along(x1, x2, middle) < x) low = middle;
      else high = middle;
    }
    return along(y1, y2, high);
  };
  return { text, at };
}

/**
 * @param {string[]} parts
 * @returns {Easing | null}
 */
function steps([written, position = 'end', excess]) {
  const count = /^\+?\d+$/.test(written) ? Number(written) : 0;
  const jumps = count + Number(position === 'jump-both') - Number(position === 'jump-none');
  if (count < 1 || jumps < 1 || excess !== undefined || !STEP_POSITIONS.includes(position)) return null;
  const lead = Number(position.endsWith('start') || position === 'jump-both');
  return {
    text: position.endsWith('end') ? `steps(${count})` : `steps(${count}, ${position})`,
    at(progress, isBefore = false) {
      const step = Math.floor(progress * count) + lead - Number(isBefore && (progress * count) % 1 === 0);
      return Math.min(Math.max(step, progress >= 0 ? 0 : step), progress <= 1 ? jumps : step) / jumps;
    },
  };
}

/**
 * @param {string[]} stops
 * @returns {Easing | null}
 */
function polyline(stops) {
  /** @type {number[]} */
  const outputs = [];
  /** @type {(number | null)[]} */
  const written = [];
  let greatest = -Infinity;
  for (const [index, stop] of stops.entries()) {
    const words = stop.split(/\s+/);
    const [output, ...excess] = words.filter((word) => !word.endsWith('%')).map(toNumber);
    const places = words.filter((word) => word.endsWith('%')).map((word) => toNumber(word.slice(0, -1)));
    if (excess.length > 0 || places.length > 2 || Number.isNaN(places.reduce((a, b) => a + b, +output))) return null;
    if (places.length === 0 && (index === 0 || index === stops.length - 1)) places.push(index === 0 ? 0 : 100);
    for (const place of places.length > 0 ? places : [null]) {
      outputs.push(output);
      written.push(place === null ? null : (greatest = Math.max(greatest, place)));
    }
  }
  if (stops.length < 2) return null;
  const inputs = spreadEvenly(written);
  return {
    text: `linear(${outputs.map((output, index) => `${output} ${Number(inputs[index].toPrecision(6))}%`).join(', ')})`,
    at(progress) {
      const reached = inputs.findLastIndex((input) => input <= progress * 100);
      const index = Math.min(Math.max(reached, 0), inputs.length - 2);
      const width = inputs[index + 1] - inputs[index];
      const share = width === 0 ? 1 : (progress * 100 - inputs[index]) / width;
      return outputs[index] + (outputs[index + 1] - outputs[index]) * share;
    },
  };
}

/**
 * Fills each gap with evenly spaced numbers.
 * @param {(number | null)[]} places The first and the last must be numbers.
 */
function spreadEvenly(places) {
  /** @type {number[]} */
  const filled = [];
  for (const [index, place] of places.entries()) {
    if (place === null) continue;
    const [known, from] = [filled.length - 1, filled.at(-1) ?? place];
    while (filled.length < index) filled.push(from + ((place - from) * (filled.length - known)) / (index - known));
    filled.push(place);
  }
  return filled;
}

module.exports = { LINEAR, parseEasing, spreadEvenly };
