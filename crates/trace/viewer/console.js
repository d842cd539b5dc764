// What has been printed so far. Each line leads to the job that printed it.

import { count, make, nothing, section } from 'viewer/elements.js';
import { Kind, countUpTo } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel } from './types.js' */

const MAX_SHOWN = 300;
const LONGEST_TEXT = 10_000;

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function consolePanel(run, actions) {
  const body = make('div');
  let shown = -1;

  /** @param {number} at */
  function line(at) {
    const text = run.text(at).replace(/\n$/, '');
    const properties = {
      title: 'Show what led to this',
      'data-key': `line ${at}`,
      onclick: () => actions.choose(run.running[at]),
    };
    const cut = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
    return make(run.kind(at) === Kind.stderr ? 'button.output.error' : 'button.output', properties, cut);
  }

  return {
    element: section('console', 'Console', body),
    show({ at }) {
      const printed = countUpTo(run.outputs, at);
      if (printed === shown) return;
      shown = printed;
      const first = Math.max(printed - MAX_SHOWN, 0);
      body.replaceChildren(...run.outputs.slice(first, printed).map(line));
      if (first > 0) body.prepend(nothing(`${count(first, 'earlier line')}: step back to see them`));
      body.scrollTop = body.scrollHeight;
    },
  };
}
