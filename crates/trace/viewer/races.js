// The outcomes of a search, listed by what they print, with any one beside the default run.

import { count, make, nothing } from 'viewer/elements.js';
import { Run } from 'viewer/run.js';
import { viewer } from 'viewer/viewer.js';

/** @import { Outcome, Printed, Races } from './types.js' */

const LISTED_AT_ONCE = 100;
const VERDICTS = { passes: 'passes', fails: 'fails', none: 'no verdict' };

/** @param {Printed} printed */
function printedLines({ before, lines, after, differsAt }) {
  /** @param {number} number */
  const omitted = (number) => number > 0 && make('span.detail', {}, `(${count(number, 'line')})`);
  const shown = lines.map((line, index) => make(index === differsAt ? 'samp.differs' : 'samp', {}, line));
  return [omitted(before), ...shown, omitted(after), lines.length === 0 && make('i.detail', {}, 'prints nothing')];
}

/** @param {Outcome} outcome @param {number} index */
const titleOf = ({ isDefault }, index) => (isDefault ? 'Default run' : `Outcome ${index + 1}`);

/** Gives the viewer of the outcome that it opens on. @param {HTMLElement} parent @param {Races} races */
export function showRaces(parent, { verdict, usual, outcomes }) {
  const [list, details, pair] = [make('div.outcomes'), make('div.details'), make('div.pair-of-runs')];
  const usualRun = new Run(usual);
  /** @type {HTMLElement[]} */
  const rows = [];

  /** @param {number} index */
  function open(index) {
    const { heading, details: lines, command, trace, isDefault, verdict: own } = outcomes[index];
    for (const [place, row] of rows.entries()) row.ariaPressed = `${place === index}`;
    // The source lines that the report quotes are left out, since the viewers below show them.
    details.replaceChildren(
      make('b', {}, heading),
      ...lines.filter((line) => !/^ {6}\S+ \|/.test(line)).map((line) => make('div', {}, line)),
      make('code', {}, command),
    );
    const sides = [viewer(usualRun, 'Default run')];
    if (trace) sides.push(viewer(new Run(trace[0]), titleOf(outcomes[index], index)));
    pair.replaceChildren(...sides.map((side) => side.element));
    if (!trace && !isDefault)
      pair.append(
        nothing(`There was no room for a trace of this outcome.${command && ' The command above makes one.'}`),
      );
    for (const [place, side] of sides.entries()) side.goTo(trace?.[1][place] ?? (own === 'none' ? usualRun.length : 0));
    return sides[sides.length - 1];
  }

  /** @param {Outcome} outcome @param {number} index */
  function row(outcome, index) {
    const onclick = () => open(index).element.focus({ preventScroll: true });
    const failure = outcome.verdict === 'fails' && outcome.heading.slice(outcome.heading.indexOf('): ') + 3);
    return make(
      `button.outcome.${outcome.verdict}`,
      { 'aria-pressed': false, onclick },
      make('b', {}, `${titleOf(outcome, index)}: ${VERDICTS[outcome.verdict]}`),
      make('span.printed', {}, ...printedLines(outcome.printed), failure && make('span.error', {}, failure)),
    );
  }

  const more = make('button', { onclick: () => listMore()[0].focus() }, 'List more outcomes');
  function listMore() {
    const first = rows.length;
    const added = outcomes.slice(first, first + LISTED_AT_ONCE).map((outcome, place) => row(outcome, first + place));
    rows.push(...added);
    list.append(...added, more);
    more.hidden = rows.length === outcomes.length;
    return added;
  }

  listMore();
  const nav = make('nav', { 'aria-label': 'Outcomes' }, make('p.verdict', {}, verdict), list);
  parent.replaceChildren(make('div.races', {}, nav, details, pair));
  if (outcomes.length === 0) {
    const alone = viewer(usualRun, 'Default run');
    pair.append(alone.element);
    alone.goTo(0);
    return alone;
  }
  const differing = outcomes.findIndex((outcome) => outcome.trace !== null);
  return open(Math.max(differing, 0));
}
