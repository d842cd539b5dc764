// The call stack, innermost call first, above the jobs that it belongs to.

import { make, nothing, section } from 'viewer/elements.js';
import { ELIDED } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Panel } from './types.js' */

/** @param {Run} run @returns {Panel} */
export function stackPanel(run) {
  const [body, within] = [make('div'), make('span.detail')];
  return {
    element: section('stack', 'Call stack', body, within),
    show({ at, job }) {
      const calls = [];
      for (let stack = run.stacks[at]; stack >= 0; stack = run.data.stacks[stack][0]) {
        const [caller, name, site] = run.data.stacks[stack];
        const isTopLevel = caller < 0 && job >= 0 && /script|module/.test(run.words(job, 'noun'));
        const title = run.data.texts[name].replace('<eval>', '') || (isTopLevel ? '(top level)' : '(anonymous)');
        calls.push(make('div.call', {}, make('b', {}, title), ' ', make('span.detail', {}, run.place(site))));
      }
      const instead = at === run.length ? 'the run is over' : run.stacks[at] === ELIDED ? 'not recorded' : 'empty';
      body.replaceChildren(...(calls.length > 0 ? calls : [nothing(instead)]));
      within.textContent = calls.length > 0 && job >= 0 ? `in the ${run.words(job, 'noun')}` : '';
    },
  };
}
