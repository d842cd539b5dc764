// Every queue, and what still waits for a time or for I/O.

import { make, milliseconds, section } from 'viewer/elements.js';
import { Owner } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @import { Actions, Panel, View } from './types.js' */

const MAX_IN_A_ROW = 12;
/** @type {Record<string, string>} The title of a queue's row, where it differs from the queue's name. */
const TITLES = {
  microtask: 'microtasks',
  nextTick: 'ticks',
  timers: 'timers due',
  poll: 'poll',
  check: 'immediates',
  timer: 'timers due',
  'user interaction': 'input',
  rendering: 'frames',
  networking: 'network',
};
const NODE_QUEUES = ['nextTick', 'microtask', 'timers', 'pending', 'poll', 'check', 'close'];
const PAGE_QUEUES = ['microtask', 'user interaction', 'rendering', 'timer', 'networking'];

/** @param {Run} run @param {View} view @param {Actions} actions @param {string} title @param {number[]} jobs */
function row(run, view, actions, title, jobs) {
  const shown = view.showsBuiltins ? jobs : jobs.filter((job) => run.field(job, 'owner') === Owner.program);
  const chips = shown.slice(0, MAX_IN_A_ROW).map((job) => {
    const until = run.isQueued(job, view.at) ? -1 : run.field(job, 'until');
    const kind = `button.job.${run.family(job)}${job === view.job ? '.lit' : job === view.chosen ? '.chosen' : ''}`;
    const due = until >= 0 && make('span.detail', {}, ` in ${milliseconds(until - run.times[view.at] + 999)}`);
    const properties = { title: 'Show what led to this', 'data-key': `job ${job}`, onclick: () => actions.choose(job) };
    return make(kind, properties, run.label(job), due);
  });
  const [more, hidden] = [shown.length - chips.length, jobs.length - shown.length];
  const rest = [more > 0 && `${more.toLocaleString('en')} more`, hidden > 0 && `${hidden} not yours`]
    .filter(Boolean)
    .join(', ');
  const contents = make('div', {}, ...chips, rest !== '' && make('span.detail', {}, `+ ${rest}`));
  return make('div.queue', { 'data-queue': title }, make('span.name', {}, title), contents);
}

/** Sorts jobs that had to wait by when they became ready. @param {Run} run @param {number[]} jobs */
function inOrder(run, jobs) {
  /** @param {number} job */
  const start = (job) => (run.field(job, 'start') < 0 ? run.length : run.field(job, 'start'));
  if (!jobs.some((job) => run.field(job, 'waits'))) return jobs;
  return jobs.sort((a, b) => run.field(a, 'readyAt') - run.field(b, 'readyAt') || start(a) - start(b));
}

/** A click is a press and a release. Its first part that is left stands for both. @param {Run} run @param {number[]} jobs */
function oneForEachClick(run, jobs) {
  const clicks = new Set();
  return jobs.filter((job) => {
    const click = run.clickOf(job);
    return click === undefined || (!clicks.has(click) && clicks.add(click));
  });
}

/** @param {Run} run @param {Actions} actions @returns {Panel} */
export function queuesPanel(run, actions) {
  const [queues, waits] = [make('div'), make('div')];
  const [usual, hasTicks] = [run.data.isPage ? PAGE_QUEUES : NODE_QUEUES, run.uses('nextTick')];
  return {
    element: make('div.pending', {}, section('queues', 'Queues', queues), section('waits', 'Waiting', waits)),
    show(view) {
      /** @type {Map<string, number[]>} */
      const byQueue = new Map(usual.map((name) => [name, []]));
      if (!hasTicks && !view.showsBuiltins) byQueue.delete('nextTick');
      const [timers, others] = /** @type {number[][]} */ ([[], []]);
      for (const job of oneForEachClick(run, run.pending(view.at, view.agent))) {
        const name = run.words(job, 'queue');
        if (!run.isQueued(job, view.at)) (run.field(job, 'until') < 0 ? others : timers).push(job);
        else if (byQueue.has(name)) byQueue.get(name)?.push(job);
        else if (view.showsBuiltins || run.field(job, 'owner') === Owner.program) byQueue.set(name, [job]);
      }
      queues.replaceChildren(
        ...[...byQueue].map(([name, jobs]) => row(run, view, actions, TITLES[name] ?? name, inOrder(run, jobs))),
      );
      timers.sort((a, b) => run.field(a, 'until') - run.field(b, 'until'));
      waits.replaceChildren(
        row(run, view, actions, 'timers', timers),
        row(run, view, actions, run.data.isPage ? 'on its way' : 'I/O', others),
      );
    },
  };
}
