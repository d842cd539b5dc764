// The steps of the loop, with the current one highlighted, and a sentence that explains it.

import { count, make, milliseconds } from 'viewer/elements.js';
import { narrate } from 'viewer/narration.js';
import { Kind } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Panel, View } from './types.js' */

const NODE_PHASES = ['timers', 'pending', 'idle, prepare', 'poll', 'check', 'close'];

/** @param {Run} run @param {View} view @returns {string[]} */
function litSteps(run, { at, job }) {
  if (at === run.length) return [];
  const family = job < 0 ? undefined : run.family(job);
  if (run.data.isPage) {
    if (family === 'micro') return ['microtasks'];
    return family === 'frame' || run.kind(at) === Kind.render ? ['render'] : family ? ['task'] : [];
  }
  const phase = run.data.texts[run.phases[at]] ?? 'script';
  // Poll is where the loop sleeps, though the trace enters it only on waking.
  const step = run.kind(at) === Kind.ready || run.waitsAfter(at) ? 'poll' : phase === 'outside' ? 'script' : phase;
  return [step, family === 'tick' ? 'ticks' : family === 'micro' ? 'microtasks' : ''];
}

/** @param {Run} run @returns {Panel} */
export function cyclePanel(run) {
  /** @param {string} name @param {string} family */
  const step = (name, family) => make(`span.step.${family}`, {}, name);
  const [ticks, hasTicks] = [step('ticks', 'tick'), run.uses('nextTick')];
  const groups = run.data.isPage
    ? [make('span.ring', {}, step('task', 'task'), step('microtasks', 'micro'), step('render', 'frame'))]
    : [
        step('script', 'task'),
        make('span.ring', {}, ...NODE_PHASES.map((name) => step(name, 'task'))),
        make('span.between', {}, make('span.detail', {}, 'after each callback'), ticks, step('microtasks', 'micro')),
      ];
  const [skipped, clock] = [make('span.skipped.detail'), make('span.clock')];
  const why = make('p.why', { 'aria-live': 'polite' });
  const element = make('div.cycle', {}, make('div.steps', {}, ...groups, make('span.when', {}, skipped, clock)), why);
  return {
    element,
    show(view) {
      const lit = litSteps(run, view);
      for (const each of element.querySelectorAll('.step'))
        each.classList.toggle('lit', lit.includes(each.textContent));
      const turn = run.turns[view.at] > 0 ? `turn ${run.turns[view.at].toLocaleString('en')} · ` : '';
      clock.textContent = turn + milliseconds(view.time);
      skipped.textContent = view.skipped > 0 ? `skipped ${count(view.skipped, 'repeated step')}` : '';
      ticks.hidden = !hasTicks && !view.showsBuiltins;
      why.textContent = narrate(run, view.at);
      if (view.at === view.limit && view.limit < run.length) why.append(' ', make('b', {}, 'What runs next?'));
    },
  };
}
