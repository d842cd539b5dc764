// A recorded run, and what holds at each of its events.

/** @import { TraceData } from './types.js' */

export const Kind = {
  other: 0,
  ready: 1,
  start: 2,
  end: 3,
  phase: 4,
  render: 5,
  forcedRender: 6,
  statement: 7,
  moreStatements: 8,
  dom: 9,
  stdout: 10,
  stderr: 11,
  full: 12,
};
export const Owner = { builtin: 0, package: 1, program: 2 };
/** Takes the place of a stack once a job has run more statements than were recorded. */
export const ELIDED = -2;

const JOB = {
  noun: 0,
  queue: 1,
  why: 2,
  site: 3,
  cause: 4,
  agent: 5,
  owner: 6,
  queued: 7,
  waits: 8,
  until: 9,
  ready: 10,
  readyAt: 11,
  start: 12,
  end: 13,
};
const JOB_COLUMNS = Object.keys(JOB).length;
const MICRO_QUEUES = ['microtask', 'nextTick', 'rejections'];

/** How many of `sorted` are no greater than `value`. @param {ArrayLike<number>} sorted @param {number} value */
export function countUpTo(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Run {
  /** The indexes of the events that print, that change the DOM, and that paint. @type {number[]} */
  outputs = [];
  /** @type {number[]} */
  changes = [];
  /** @type {number[]} */
  paints = [];
  agents = 1;

  /** @param {TraceData} data */
  constructor(data) {
    this.data = data;
    this.length = data.events.length / 4;
    this.jobCount = data.jobs.length / JOB_COLUMNS;
    const column = () => new Int32Array(this.length + 1).fill(-1);
    // For each event, the state of its agent just after it.
    this.times = new Float64Array(this.length + 1);
    this.running = column();
    this.stacks = column();
    this.phases = column();
    this.turns = column();
    /** For each job, the one within which it runs. */
    this.parents = new Int32Array(this.jobCount).fill(-1);
    this.inputSteps = new Map(data.input);
    this.#replay();
  }

  #replay() {
    /** @type {{ job: number, stack: number, phase: number, turn: number }[]} */
    const states = [];
    let [time, latest] = [0, 0];
    for (let at = 0; at < this.length; at++) {
      const kind = this.kind(at);
      const value = this.value(at);
      const state = (states[this.agent(at)] ??= { job: -1, stack: -1, phase: -1, turn: 0 });
      if (kind === Kind.start) this.parents[value] = state.job;
      if (kind === Kind.start || kind === Kind.end || kind === Kind.full) {
        state.job = kind === Kind.start ? value : kind === Kind.end ? this.parents[value] : -1;
        state.stack = -1;
      } else if (kind === Kind.statement) state.stack = value;
      else if (kind === Kind.moreStatements) state.stack = ELIDED;
      else if (kind === Kind.stdout || kind === Kind.stderr) this.outputs.push(at);
      else if (kind === Kind.dom) this.changes.push(at);
      else if (kind === Kind.render && this.text(at) === 'paint') this.paints.push(at);
      else if (kind === Kind.phase) {
        if (this.text(at) === 'pending' && this.data.texts[state.phase] === 'timers') state.turn++;
        state.phase = value;
      }
      if (this.data.isPage && kind === Kind.start && !this.isMicrojob(value)) state.turn++;
      this.times[at] = time += this.data.events[4 * at + 3];
      latest = Math.max(latest, time);
      this.running[at] = state.job;
      this.stacks[at] = state.stack;
      this.phases[at] = state.phase;
      this.turns[at] = state.turn;
    }
    this.times[this.length] = latest;
    this.agents = Math.max(states.length, 1);
  }

  /** @param {number} at */
  kind = (at) => this.data.events[4 * at] ?? Kind.other;
  /** @param {number} at */
  value = (at) => this.data.events[4 * at + 1];
  /** @param {number} at */
  agent = (at) => this.data.events[4 * at + 2] ?? 0;
  /** @param {number} agent Any but the first. */
  agentName = (agent) => `${this.data.children.includes(agent) ? 'child' : 'worker'} ${agent}`;
  /** @param {number} at */
  text = (at) => this.data.texts[this.value(at)];

  /** @param {number} job @param {keyof JOB} column */
  field(job, column) {
    return this.data.jobs[job * JOB_COLUMNS + JOB[column]];
  }

  /** @param {number} job @param {'noun' | 'queue' | 'why'} column */
  words(job, column) {
    return this.data.texts[this.field(job, column)];
  }

  /** @param {number} job */
  isMicrojob(job) {
    return MICRO_QUEUES.includes(this.words(job, 'queue'));
  }

  /** The CSS class that colours a job. @param {number} job */
  family(job) {
    const queue = this.words(job, 'queue');
    return queue === 'nextTick' ? 'tick' : queue === 'rendering' ? 'frame' : this.isMicrojob(job) ? 'micro' : 'task';
  }

  /** As in `app.js:4`, or nothing. @param {number} site */
  place(site) {
    const [file, line] = this.data.sites[site] ?? [];
    return site < 0 ? '' : `${this.data.files[file][0].split('/').at(-1)}:${line}`;
  }

  /** As in `timeout app.js:4`. @param {number} job */
  label(job) {
    return `${this.words(job, 'noun')} ${this.place(this.field(job, 'site'))}`.trim();
  }

  /** The jobs of an agent that have been asked for and have not begun. One that begins at `at` is still among them. @param {number} at @param {number} agent */
  pending(at, agent) {
    const { jobs } = this.data;
    const found = [];
    for (let row = 0; row < jobs.length && jobs[row + JOB.queued] <= at; row += JOB_COLUMNS) {
      const start = jobs[row + JOB.start];
      const end = jobs[row + JOB.end];
      const isPending = start >= 0 ? start >= at : end < 0 || end > at;
      if (isPending && jobs[row + JOB.agent] === agent) found.push(row / JOB_COLUMNS);
    }
    return found;
  }

  /** Whether a pending job is in its queue, and no longer waits. @param {number} job @param {number} at */
  isQueued(job, at) {
    if (!this.field(job, 'waits') || this.field(job, 'start') === at) return true;
    const ready = this.field(job, 'ready');
    const readyAt = this.field(job, 'readyAt');
    // The trace records a job as ready only after the agent's current task, so the times are compared too.
    const hasComeMeanwhile = readyAt >= 0 && readyAt + (this.field(job, 'until') < 0 ? 1000 : 0) <= this.times[at];
    return (ready >= 0 && ready <= at) || hasComeMeanwhile;
  }

  /** For a job that is a part of a click, such as its press, that click's step. @param {number} job */
  clickOf(job) {
    return this.words(job, 'noun') === 'click' ? this.inputSteps.get(job) : undefined;
  }

  /** Whether the loop had nothing to run after this event, and slept. @param {number} at */
  waitsAfter(at) {
    return this.data.waitsAfter[countUpTo(this.data.waitsAfter, at) - 1] === at;
  }

  /** Whether the program itself uses a queue. @param {string} queue */
  uses(queue) {
    for (let job = 0; job < this.jobCount; job++) {
      if (this.field(job, 'owner') === Owner.program && this.words(job, 'queue') === queue) return true;
    }
    return false;
  }
}
