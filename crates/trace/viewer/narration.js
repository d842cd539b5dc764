// One sentence on what has just happened, and why.

import { capitalised, milliseconds } from 'viewer/elements.js';
import { Kind } from 'viewer/run.js';

/** @import { Run } from './run.js' */

/** @param {Run} run @param {number} job */
function name(run, job) {
  const place = run.words(job, 'queue') === 'process' ? '' : run.place(run.field(job, 'site'));
  return `the ${run.words(job, 'noun')}${place && ` from ${place}`}`;
}

/** @param {Run} run @param {number} at */
function sentence(run, at) {
  // A page has no exit code.
  const isPageDone = run.data.isPage && /^exit code \d+$/.test(run.data.ending);
  if (at === run.length)
    return `the run is over: ${isPageDone ? 'nothing is left to run' : run.data.ending.replace(/\.$/, '')}`;
  const [job, value] = [run.running[at], run.value(at)];
  switch (run.kind(at)) {
    case Kind.start:
      return `${name(run, job)} is next: ${run.words(job, 'why')}`;
    case Kind.end:
      if (run.waitsAfter(at)) return 'the call stack is empty and nothing is ready to run, so the loop waits';
      return `${name(run, value)} is over${job < 0 ? ', and the call stack is empty' : ''}`;
    case Kind.ready:
      return `${name(run, value)} is ready at ${milliseconds(run.field(value, 'readyAt'))}, and joins its queue`;
    case Kind.render:
      return 'the browser draws a frame, which it can do only between tasks';
    case Kind.forcedRender:
      return `a read of geometry makes the browser work out ${run.text(at)} at once`;
    case Kind.moreStatements:
      return `${name(run, job)} runs on, but the trace has only its first statements`;
    default:
      return job < 0
        ? 'the loop is between jobs'
        : `${name(run, job)} is running, and nothing else can until its stack is empty`;
  }
}

/** @param {Run} run @param {number} at */
export function narrate(run, at) {
  const [agent, text] = [run.agent(at), sentence(run, at)];
  return agent > 0 ? `In ${run.agentName(agent)}, ${text}.` : `${capitalised(text)}.`;
}
