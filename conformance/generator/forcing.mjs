// Brings an explored outcome about in the real runtime, by writing the delays that it needs into the program.
import { isDeepStrictEqual } from 'node:util';
import { randomBelow, render } from './program.mjs';
import { latency, runForReal, save } from './runtimes.mjs';

/** @import { Program } from './program.mjs' */
/** @import { Outcome, Report } from './runtimes.mjs' */
/** @typedef {{ kind: 'before' | 'after' | 'late', line: number, ms: number }} Delay */

/** Nothing takes no time for real, so each try stretches the named delays a little differently. */
const TRIES = 24;
/** What may be made late: one job of the pool, in place of which a slow one runs, or a request to the page's server. */
const POOL_JOB = /^(?:fs\.(?:stat|access|readdir)|crypto\.\w+|dns\.lookup)\((?!'127).*@\)$/;
const REQUEST = /([\w.]+)\?#/;
/** Somewhat more than a millisecond's worth. */
const ITERATIONS_PER_MS = 6000;

/** @param {string} need @returns {Delay | undefined} */
function toDelay(need) {
  const [ms, line] = [/(\d+) ms/, /case\.\w+:(\d+)/].map((pattern) => Number(pattern.exec(need)?.[1] ?? 0));
  if (need.includes('pause before')) return { kind: 'before', line, ms };
  if (need.includes('pause')) return { kind: 'after', line, ms };
  if (need.endsWith(' late')) return { kind: 'late', line, ms };
}

/** @param {string} text @param {Delay} delay */
function delayed(text, { kind, ms }) {
  if (kind === 'before') return `busy(${ms}); ${text}`;
  if (kind === 'after') return text.replace('@', `() => { try { (@)(); } finally { busy(${ms}); } }`);
  if (!REQUEST.test(text)) return `crypto.pbkdf2('', '', ${Math.ceil(ms * ITERATIONS_PER_MS)}, 8, 'sha1', @)`;
  return text.replace(REQUEST, (_, name) => {
    latency[`${ms}/../${name}`] = ms;
    return `${ms}%2F..%2F${name}?#`;
  });
}

/** @param {Program} program @param {Outcome} outcome @returns {Delay[] | undefined} Nothing if one cannot be written. */
function delaysOf(program, outcome) {
  /** @type {Map<number, string>} */
  const texts = new Map();
  render(program, (text, line) => (texts.set(line, text), text));
  /** @param {Delay | undefined} delay */
  const canWrite = (delay) => {
    const text = delay && texts.get(delay.line);
    if (delay?.kind === 'late') return POOL_JOB.test(text ?? '') || REQUEST.test(text ?? '');
    return delay?.line === 0 || text !== undefined;
  };
  const delays = outcome.needs.map(toDelay);
  return delays.length > 0 && delays.every(canWrite) ? delays : undefined;
}

/** @param {Program} program @param {Report} report @param {number} seed */
export async function force(program, report, seed) {
  const below = randomBelow(seed);
  const candidates = report.outcomes.filter(
    (outcome) => outcome.timing !== 'allowed by the standard' && delaysOf(program, outcome),
  );
  if (candidates.length === 0) return { verdict: 'nothing to force' };
  const outcome = candidates[below(candidates.length)];
  for (let tries = 0; tries < TRIES; tries++) {
    const delays = delaysOf(program, outcome).map((delay) => ({ ...delay, ms: delay.ms + below(1 + 5 * tries) / 10 }));
    const last = delays.filter(({ line }) => line === 0).map(({ ms }) => `busy(${ms});\n`);
    const frame = program.frame.replace('PROGRAM', `PROGRAM${last.join('')}`);
    const source = render({ ...program, frame }, (text, line) =>
      delays.filter((delay) => delay.line === line).reduce(delayed, text),
    );
    const real = await runForReal(save(`forced.${program.extension}`, source), outcome.stdout.length);
    if (isDeepStrictEqual(real, outcome.stdout)) return { verdict: 'reproduced', outcome };
  }
  return { verdict: 'not reproduced', outcome };
}
