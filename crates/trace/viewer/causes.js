// The chain of jobs that led to one, back to the main script.

import { count, make, milliseconds, nothing, section } from 'viewer/elements.js';
import { Owner } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel } from './types.js' */

/** Of a longer chain, this many are shown at each end. */
const SHOWN_AT_EACH_END = 20;

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function causesPanel(run, actions) {
  const body = make('div');

  /** @param {number} job */
  function link(job) {
    const start = run.field(job, 'start');
    const onclick = () => actions.goTo(start < 0 ? run.field(job, 'queued') : start);
    const time = make('span.detail', {}, start < 0 ? 'never runs' : milliseconds(run.times[start]));
    return make(
      'div.cause',
      {},
      make(`button.job.${run.family(job)}`, { title: 'Go there', 'data-key': `cause ${job}`, onclick }, run.label(job)),
      time,
    );
  }

  return {
    element: section('causes', 'Caused by', body),
    show({ chosen, showsBuiltins }) {
      const chain = [];
      for (let job = chosen; job >= 0; job = run.field(job, 'cause')) {
        if (showsBuiltins || job === chosen || run.field(job, 'owner') !== Owner.builtin) chain.push(job);
      }
      const skipped = chain.splice(SHOWN_AT_EACH_END, Math.max(chain.length - 2 * SHOWN_AT_EACH_END, 0)).length;
      const links = chain.map(link);
      if (skipped > 0) links.splice(SHOWN_AT_EACH_END, 0, nothing(count(skipped, 'more job')));
      body.replaceChildren(...(links.length > 0 ? links : [nothing('Choose a job, or a line of the console.')]));
    },
  };
}
