// The outcomes of a search, with any one beside the default run.

import { make, nothing } from 'viewer/elements.js';
import { Run } from 'viewer/run.js';
import { viewer } from 'viewer/viewer.js';

/** @import { Races } from './types.js' */

/** @param {HTMLElement} parent @param {Races} races */
export function showRaces(parent, { verdict, usual, outcomes }) {
  const [details, pair] = [make('div.details'), make('div.pair-of-runs')];
  const usualRun = new Run(usual);

  /** @param {number} index */
  function open(index) {
    const { heading, details: lines, command, trace } = outcomes[index];
    for (const [place, tab] of tabs.entries()) tab.ariaPressed = `${place === index}`;
    // The source lines that the report quotes are left out, since the viewers below show them.
    details.replaceChildren(
      make('b', {}, heading),
      ...lines.filter((line) => !/^ {6}\S+ \|/.test(line)).map((line) => make('div', {}, line)),
      make('code', {}, command),
    );
    if (!trace)
      return pair.replaceChildren(nothing('This file has no trace of this outcome. The command above makes one.'));
    const sides = [viewer(usualRun, 'Default run'), viewer(new Run(trace[0]), `Outcome ${index + 1}`)];
    pair.replaceChildren(...sides.map((side) => side.element));
    for (const [place, side] of sides.entries()) side.goTo(trace[1][place]);
    sides[1].element.focus();
  }

  const tabs = outcomes.map(({ failed, heading }, index) =>
    make(
      failed ? 'button.fails' : 'button.passes',
      { title: heading, onclick: () => open(index) },
      `${index + 1} ${failed ? 'fails' : 'passes'}`,
    ),
  );
  const list = make(
    'nav',
    { 'aria-label': 'Outcomes' },
    make('div', {}, ...tabs),
    make('span.detail', { title: verdict }, verdict),
  );
  parent.replaceChildren(make('div.races', {}, list, details, pair));
  if (outcomes.length > 0) open(0);
}
