// The events of a run at which stepping stops.

import { Kind, Owner } from 'viewer/run.js';

/** @import { Run } from './run.js' */
/** @typedef {'statement' | 'job' | 'turn' | 'play'} StepUnit */

/** Play shows this many rounds of a loop, and then the last. */
const ROUNDS_PLAYED = 3;
/** A jump over fewer steps would confuse more than it saves. */
const SHORTEST_SKIP = 10;

/** The same for two stops if the later repeats the earlier. @param {Run} run @param {number} at */
function likeness(run, at) {
  const [kind, value, job] = [run.kind(at), run.value(at), run.running[at]];
  if (kind === Kind.statement) {
    // Whole stacks would make each level of a recursion new.
    const [caller, , site] = run.data.stacks[value];
    return `${kind} ${site} ${run.data.stacks[caller]?.[2]}`;
  }
  const subject = kind === Kind.ready || kind === Kind.end ? value : job;
  return subject < 0 ? `${kind}` : `${kind} ${run.field(subject, 'noun')} ${run.field(subject, 'site')}`;
}

/** @param {Run} run @param {number[]} stops */
function withoutRepeats(run, stops) {
  /** @type {Map<string, { seen: number, all: number }>} */
  const counts = new Map();
  const tallies = stops.map((at) => {
    const key = likeness(run, at);
    const tally = counts.get(key) ?? { seen: 0, all: 0 };
    if (tally.all++ === 0) counts.set(key, tally);
    return tally;
  });
  const kept = [];
  let firstRepeat = 0;
  for (const [index, tally] of tallies.entries()) {
    if (++tally.seen > ROUNDS_PLAYED && tally.seen < tally.all) continue;
    kept.push(...stops.slice(index - firstRepeat < SHORTEST_SKIP ? firstRepeat : index, index + 1));
    firstRepeat = index + 1;
  }
  return kept;
}

/** @param {Run} run @param {boolean} showsBuiltins @returns {Record<StepUnit, number[]>} */
export function stopsOf(run, showsBuiltins) {
  const [statement, job, turn] = /** @type {number[][]} */ ([[], [], []]);
  const least = showsBuiltins ? Owner.builtin : Owner.program;
  const passedOver = new Set(showsBuiltins ? [] : run.data.silentPresses);
  /** For each agent, what it was last shown doing. @type {('running' | 'waiting')[]} */
  const doing = [];
  let lastTurn = '';
  for (let at = 0; at < run.length; at++) {
    const [kind, agent] = [run.kind(at), run.agent(at)];
    const isShown = (kind === Kind.ready || kind === Kind.start) && run.field(run.value(at), 'owner') >= least;
    const isStart = isShown && kind === Kind.start && !passedOver.has(run.value(at));
    const isPaint = kind === Kind.render && run.text(at) === 'paint';
    const beginsWait = kind === Kind.end && doing[agent] === 'running' && run.waitsAfter(at);
    const endsWait = isShown && kind === Kind.ready && doing[agent] === 'waiting' && run.running[at] < 0;
    const isStatement = kind === Kind.statement || kind === Kind.moreStatements;
    if (!isStart && !isPaint && !beginsWait && !endsWait && !isStatement) continue;
    doing[agent] = beginsWait ? 'waiting' : 'running';
    statement.push(at);
    if (isStart || isPaint) job.push(at);
    const ownTurn = isStart ? `${agent} ${run.turns[at]} ${run.phases[at] < 0}` : lastTurn;
    if (ownTurn !== lastTurn) turn.push(at);
    lastTurn = ownTurn;
  }
  for (const list of [statement, job, turn]) list.push(run.length);
  /** @type {number[] | undefined} */
  let played;
  return {
    statement,
    job,
    turn,
    get play() {
      return (played ??= withoutRepeats(run, statement));
    },
  };
}
