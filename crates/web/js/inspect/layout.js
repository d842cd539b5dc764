'use strict';
// Breaks the entries of one object into lines.

const { displayWidth, stripColours } = require('./text.js');

/** @typedef {import('./printer.js').Printer} Printer */
/** @typedef {{ heading: string, open: string, close: string }} Frame */

const SEPARATOR_WIDTH = ', '.length;
const MAX_ENTRIES_WITHOUT_COLUMNS = 6;
const MAX_COLUMNS = 15;
/** A character cell is about this many times as tall as it is wide. */
const CELL_ASPECT = 2.5;

/**
 * How many columns make the entries a roughly square block: 1 if they are too long or too unlike for a grid.
 * @param {Printer} printer
 * @param {number[]} widths
 * @param {number} entryCount Includes a closing "more items" line, which `widths` does not.
 */
function columnCount({ settings, indentation }, widths, entryCount) {
  const cell = widths.reduce((most, width) => Math.max(most, width), 0) + SEPARATOR_WIDTH;
  const total = widths.reduce((sum, width) => sum + width + SEPARATOR_WIDTH, 0);
  const room = settings.breakLength - indentation;
  if (cell * 3 >= room || (total / cell <= 5 && cell > 6 + SEPARATOR_WIDTH)) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const forSquare = Math.round(Math.sqrt(CELL_ASPECT * typicalCell * widths.length) / typicalCell);
  return Math.min(forSquare, Math.floor(room / cell), Number(settings.compact) * 4, MAX_COLUMNS);
}

/**
 * @param {Printer} printer
 * @param {string[]} entries
 * @param {ArrayLike<unknown>} list
 */
function inColumns(printer, entries, list) {
  const cells = entries.length > printer.settings.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map((cell) => displayWidth(cell));
  const columns = columnCount(printer, widths, entries.length);
  if (columns <= 1) return entries;

  const columnWidths = Array.from({ length: columns }, () => 0);
  widths.forEach((width, index) => (columnWidths[index % columns] = Math.max(columnWidths[index % columns], width)));
  const alignsRight = entries.every((_, index) => typeof list[index] === 'number' || typeof list[index] === 'bigint');
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    const padded = cells.slice(start, start + columns).map((cell, column, row) => {
      const padding = ' '.repeat(columnWidths[column] - widths[start + column]);
      if (column === row.length - 1) return alignsRight ? padding + cell : cell;
      return alignsRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(padded.join(''));
  }
  return rows.concat(entries.slice(cells.length));
}

/**
 * @param {Printer} printer
 * @param {string[]} entries
 * @param {number} taken Columns that are in use already.
 */
function fitsOnLine({ settings }, entries, taken) {
  let width = taken;
  for (const entry of entries) width += 1 + (settings.colors ? stripColours(entry) : entry).length;
  return width <= settings.breakLength;
}

/**
 * The layout of `compact: true`, where braces share a line with entries.
 * @param {Printer} printer
 * @param {Frame} frame
 * @param {string[]} entries
 */
function layOutTightly(printer, { heading, open, close }, entries) {
  const start = heading ? `${open} ${heading}` : open;
  if (fitsOnLine(printer, entries, 0) && !heading.includes('\n')) return `${start} ${entries.join(', ')} ${close}`;
  const newLine = `\n${' '.repeat(printer.indentation + 2)}`;
  return `${start}${start.length === 1 ? ' ' : newLine}${entries.join(`,${newLine}`)} ${close}`;
}

/**
 * @param {Printer} printer
 * @param {Frame} frame
 * @param {string[]} entries
 * @param {number} level
 * @param {ArrayLike<unknown>} [list] What the entries show, if they may be set in columns.
 */
function layOut(printer, frame, entries, level, list) {
  const { compact } = printer.settings;
  if (compact === true) return layOutTightly(printer, frame, entries);
  const { heading, open, close } = frame;
  const start = heading ? `${heading} ${open}` : open;
  let lines = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list !== undefined && entries.length > MAX_ENTRIES_WITHOUT_COLUMNS) lines = inColumns(printer, entries, list);
    const isInnermost = printer.latestLevel - level < compact;
    const taken = printer.indentation + heading.length + open.length + entries.length + 10;
    if (isInnermost && lines.length === entries.length && fitsOnLine(printer, lines, taken)) {
      const joined = lines.join(', ');
      if (!joined.includes('\n') && !heading.includes('\n')) return `${start} ${joined} ${close}`;
    }
  }
  const newLine = `\n${' '.repeat(printer.indentation)}`;
  return `${start}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${close}`;
}

module.exports = { layOut };
