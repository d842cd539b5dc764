// What is likely to be a mistake. Each leads to where it happens.

import { make, section } from 'viewer/elements.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel } from './types.js' */

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function findingsPanel(run, actions) {
  const findings = run.data.findings.map(([kind, text, fix, site, event]) =>
    make(
      'button.finding',
      { onclick: () => actions.goTo(event) },
      make('b', {}, `${kind} ${run.place(site)}`),
      text,
      make('i', {}, fix),
    ),
  );
  const element = section('findings', 'Findings', make('div', {}, ...findings));
  // A finding would give away what lies beyond the limit.
  return { element, show: ({ limit }) => void (element.hidden = findings.length === 0 || limit < run.length) };
}
