// One sentence on what has just happened, and why.

import { milliseconds } from 'viewer/elements.js';
import { Kind } from 'viewer/run.js';

/** @import { Run } from './run.js' */

/** @param {Run} run @param {number} job */
function name(run, job) {
  const place = run.words(job, 'queue') === 'process' ? '' : run.place(run.field(job, 'site'));
  return `the ${run.words(job, 'noun')}${place && ` from ${place}`}`;
}

/** @param {Run} run @param {number} at */
function sentence(run, at) {
  if (at === run.length) return `the run is over: ${run.data.ending.replace(/\.$/, '')}`;
  const [job, value] = [run.running[at], run.value(at)];
  switch (run.kind(at)) {
    case Kind.start:
      return `${name(run, job)} is next: ${run.words(job, 'why')}`;
    case Kind.end:
      return `${name(run, value)} is over, and the loop waits for whatever is ready next`;
    case Kind.ready:
      return `${name(run, value)} is ready at ${milliseconds(run.field(value, 'readyAt'))}, and joins its queue`;
    case Kind.render:
      return 'the browser draws a frame, which it can do only between tasks';
    case Kind.forcedRender:
      return `a read of geometry makes the browser work out ${run.text(at)} at once`;
    case Kind.moreStatements:
      return `${name(run, job)} runs on, with more statements than --statements keeps`;
    default:
      return job < 0
        ? 'the loop is between jobs'
        : `${name(run, job)} is running, and nothing else can until its stack is empty`;
  }
}

/** @param {Run} run @param {number} at */
export function narrate(run, at) {
  const [agent, text] = [run.agent(at), sentence(run, at)];
  return agent > 0 ? `In worker ${agent}, ${text}.` : `${text[0].toUpperCase()}${text.slice(1)}.`;
}
