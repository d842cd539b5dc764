// What is wrong in a suite, by cause, with the viewer on each flake.

import { make } from 'viewer/elements.js';
import { showRaces } from 'viewer/races.js';

/** @param {HTMLElement} parent @param {import('./types.js').Suite} suite */
export function showSuite(parent, { summary, causes }) {
  const [text, shown] = [make('pre'), make('div')];
  const rows = causes.map(({ verdict, heading }, index) =>
    make(`button.outcome.${verdict}`, { onclick: () => open(index) }, make('b', {}, heading)),
  );

  /** @param {number} index */
  function open(index) {
    const { details, races } = causes[index];
    for (const [place, row] of rows.entries()) row.ariaPressed = `${place === index}`;
    text.textContent = details.join('\n');
    shown.replaceChildren();
    if (races) showRaces(shown, races);
  }

  const nav = make('nav', { 'aria-label': 'Causes' }, make('h1', {}, summary), make('div.outcomes', {}, ...rows));
  parent.replaceChildren(make('div.races.suite', {}, nav, text, shown));
  if (causes.length > 0) open(0);
}
