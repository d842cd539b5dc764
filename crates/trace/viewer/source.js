// The program's text, with the present statement marked.

import { make, nothing, reveal, section } from 'viewer/elements.js';
import { ELIDED, Kind } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Panel, View } from './types.js' */

/** A long file is shown this many lines at a time, and a long line this many characters. */
const MAX_LINES = 600;
const WIDEST_LINE = 400;
const KEYWORDS =
  'async await break case catch class const continue do else export extends false finally for from function if import let new null of return switch this throw true try typeof undefined var while yield';
/** Line by line, so that any part of a file can be coloured alone. */
const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$)|<!--.*)/.source,
    /(?<string>(?<!\w)(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|`(?:\\.|[^`\\])*`)/.source,
    `(?<keyword>(?<![.$])\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b|</?[a-z][a-z\\d]*(?=[\\s>]))`,
    /(?<number>\b\d[\d_.e]*)/.source,
  ].join('|'),
  'g',
);

/** @param {string} text */
function coloured(text) {
  const parts = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    parts.push(text.slice(end, index), make(`span.${Object.keys(groups).find((name) => groups[name])}`, {}, token));
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}

/** @param {string} text @param {number} [column] Where the statement starts, on the line that has it. */
function lineParts(text, column) {
  if (column === undefined) return coloured(text.slice(0, WIDEST_LINE));
  const before = text.slice(text.length > WIDEST_LINE ? Math.max(column - 30, 0) : 0, column);
  return [...coloured(before), make('mark', {}, ...coloured(text.slice(column, column + WIDEST_LINE)))];
}

/** The site to show, and whether a statement there is running. @param {Run} run @param {View} view @returns {[number, boolean]} */
function siteOf(run, { at, job, chosen }) {
  if (at === run.length && chosen < 0) return [run.data.problems.findLast((each) => each[2] >= 0)?.[2] ?? -1, false];
  const stack = run.stacks[at];
  if (chosen === job && stack >= 0) return [run.data.stacks[stack][2], true];
  if (chosen === job && stack === ELIDED) return [-1, false];
  const subject = chosen < 0 && run.kind(at) === Kind.ready ? run.value(at) : chosen;
  return [subject < 0 ? -1 : run.field(subject, 'site'), false];
}

/** @param {Run} run @returns {Panel} */
export function sourcePanel(run) {
  const [body, name] = [make('div.code'), make('span.detail')];
  let shown = { file: -1, first: 0, lines: /** @type {string[]} */ ([]) };
  let markedLine = 0;

  const faults = run.data.problems.filter(([, isError, site]) => isError && site >= 0);
  const faultyLines = new Set(faults.map(([, , site]) => `${run.data.sites[site].slice(0, 2)}`));

  /** @param {number} number @param {number} [column] */
  const lineElement = (number, column) =>
    make(
      faultyLines.has(`${shown.file},${number}`) ? 'div.line.faulty' : 'div.line',
      { 'data-line': number },
      make('span', {}, ...lineParts(shown.lines[number - 1] ?? '', column)),
    );

  /** @param {number} file @param {number} line */
  function open(file, line) {
    if (file === shown.file && line > shown.first && line <= shown.first + MAX_LINES) return;
    const lines = file === shown.file ? shown.lines : run.data.files[file][1].split('\n');
    shown = { file, lines, first: Math.max(Math.min(line - MAX_LINES / 2, lines.length - MAX_LINES), 0) };
    name.textContent = run.data.files[file][0];
    body.replaceChildren(
      ...lines.slice(shown.first, shown.first + MAX_LINES).map((_, index) => lineElement(shown.first + index + 1)),
    );
  }

  if (run.data.files.length > 0) open(0, 1);
  else body.append(nothing('None of the program ran.'));
  return {
    element: section('source', 'Source', body, name),
    show(view) {
      body.querySelector('.current, .origin')?.replaceWith(lineElement(markedLine));
      const [site, isRunning] = siteOf(run, view);
      if (site < 0) return;
      const [file, line, column] = run.data.sites[site];
      open(file, line);
      const marked = lineElement((markedLine = line), column);
      marked.classList.add(isRunning ? 'current' : 'origin');
      body.children[line - 1 - shown.first]?.replaceWith(marked);
      reveal(body, marked);
    },
  };
}
