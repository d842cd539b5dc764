// What went wrong in a run. It shows at every step, so that nobody has to look for it.

import { capitalised, count, make, nothing } from 'viewer/elements.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel } from './types.js' */

const MAX_SHOWN = 5;
const LONGEST_TEXT = 1000;

/** The first of each problem that the run has had. @param {Run} run */
export function distinctProblems(run) {
  const seen = new Set();
  const firsts = run.data.problems.filter(
    ([text, , site]) => !seen.has(`${site} ${text}`) && seen.add(`${site} ${text}`),
  );
  return firsts.map(([whole, isError, site, event]) => {
    const text = whole.length > LONGEST_TEXT ? `${whole.slice(0, LONGEST_TEXT)}…` : whole;
    // The text of an uncaught error is the program's own.
    return { text: event === run.length ? capitalised(text) : text, isError, site, event };
  });
}

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function problemsPanel(run, actions) {
  const problems = distinctProblems(run);
  const shown = problems
    .slice(0, MAX_SHOWN)
    .map(({ text, isError, site, event }) =>
      make(
        isError ? 'button.problem.fails' : 'button.problem.none',
        { title: 'Go there', onclick: () => actions.goTo(event) },
        site >= 0 && !text.includes(run.place(site)) && make('b', {}, `${run.place(site)} `),
        text,
      ),
    );
  const more = problems.length - shown.length;
  const properties = { role: 'alert', hidden: problems.length === 0 };
  return {
    element: make('div.problems', properties, ...shown, more > 0 && nothing(count(more, 'more problem'))),
    show() {},
  };
}
