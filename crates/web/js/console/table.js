'use strict';
// The text of `console.table`.

const { isPrimitive } = require('../inspect/format.js');
const { inspect } = require('../inspect.js');
const { displayWidth } = require('../inspect/text.js');
const { kindOf, previewEntries } = require('../values.native');

/** @typedef {[heading: string, cells: string[]]} Column A hole is an empty cell. */
/** @typedef {(value: unknown) => string} Show */

/**
 * @param {object} collection
 * @param {Show} show
 * @returns {Column[]}
 */
function collectionColumns(collection, show) {
  const [entries, arePairs] = previewEntries(collection);
  const cells = entries.map(show);
  /** @type {Column[]} */
  const columns =
    arePairs && kindOf(collection).startsWith('Map')
      ? [
          ['Key', cells.filter((_, index) => index % 2 === 0)],
          ['Values', cells.filter((_, index) => index % 2 === 1)],
        ]
      : [['Values', cells]];
  return [['(iteration index)', columns[0][1].map((_, index) => show(index))], ...columns];
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted
 * @param {Show} show
 * @returns {Column[]}
 */
function recordColumns(data, wanted, show) {
  const rows = Object.entries(data);
  /** @type {Record<string, string[]>} An object, since columns are ordered as keys are: integers first. */
  const named = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  for (const [index, [, row]] of rows.entries()) {
    if (wanted === undefined && isPrimitive(row)) {
      primitives[index] = show(row);
      continue;
    }
    for (const key of wanted ?? Object.keys(row)) {
      (named[key] ??= [])[index] = !isPrimitive(row) && Object.hasOwn(row, key) ? show(row[key]) : '';
    }
  }
  /** @type {Column[]} */
  const columns = [['(index)', rows.map(([key]) => key)], ...Object.entries(named)];
  if (primitives.length > 0) columns.push(['Values', primitives]);
  return columns;
}

/** @param {Column[]} columns */
function draw(columns) {
  const headings = columns.map(([heading]) => heading);
  const rows = columns[0][1].map((_, index) => columns.map(([, cells]) => cells[index] ?? ''));
  const widths = headings.map((heading, at) =>
    rows.reduce((most, row) => Math.max(most, displayWidth(row[at])), displayWidth(heading)),
  );
  /** @param {string} joints */
  const rule = (joints) => joints[0] + widths.map((width) => '─'.repeat(width + 2)).join(joints[1]) + joints[2];
  /** @param {string[]} cells */
  const line = (cells) =>
    `│ ${cells.map((cell, at) => cell + ' '.repeat(widths[at] - displayWidth(cell))).join(' │ ')} │`;
  return [rule('┌┬┐'), line(headings), rule('├┼┤'), ...rows.map(line), rule('└┴┘')].join('\n');
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted The properties to show, if not all.
 * @param {import('../inspect/index.js').InspectOptions} [options]
 */
function formatTable(data, wanted, options) {
  /** @type {Show} */
  const show = (value) => {
    const isWide =
      typeof value === 'object' &&
      value !== null &&
      !Array.isArray(value) &&
      !ArrayBuffer.isView(value) &&
      Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const isCollection = /^(?:Map|Set)(?: Iterator)?$/.test(kindOf(data));
  return draw(isCollection ? collectionColumns(data, show) : recordColumns(data, wanted, show));
}

module.exports = { formatTable };
