// Brings an explored outcome about in the real runtime, by writing the delays that it needs into the program.
import { pbkdf2Sync } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { randomBelow, render } from './program.mjs';
import { latency, runForReal, save } from './runtimes.mjs';

/** @import { Program } from './program.mjs' */
/** @import { Outcome, Report } from './runtimes.mjs' */
/** @typedef {{ kind: 'before' | 'after' | 'late', line: number, ms: number }} Delay */

/** Nothing takes no time for real, so each try stretches the named delays a little differently. */
const TRIES = 32;
/** Node's own work can fill a gap of a few milliseconds. With every time this much longer, it is as on a faster machine. */
const SLOW_MOTION = 30;
const DURATION = /(?<=(?:@|\{\}|\}), |[tT]imeout\(|busy\()\d+(?=\))/g;
/** What may be made late: one job of the pool, in place of which a slow one runs, or a request to the page's server. */
const POOL_JOB = /^(?:fs\.(?:stat|access|readdir)|crypto\.\w+|dns\.lookup)\((?!'127).*@\)$/;
const REQUEST = /([\w.]+)\?#/;
/** What a pause may follow: an operation whose only task is its callback. */
const ONE_TASK =
  /^(?:\w+\.push\()?(?:set(?:Timeout|Immediate)|request\w+|later\.|scheduler\.|fs\.(?:stat|access|readdir)|crypto\.)/;
/** A pause after a callback is also after its ticks and microtasks. */
const PAUSE = `const pause = (ms, rounds = 99) => rounds ? (globalThis.process?.nextTick ?? queueMicrotask)(() => queueMicrotask(() => pause(ms, rounds - 1))) : busy(ms);`;

const iterationsPerMs = (() => {
  const [iterations, start] = [200_000, process.cpuUsage()];
  pbkdf2Sync('', '', iterations, 8, 'sha1');
  return iterations / (process.cpuUsage(start).user / 1000);
})();

/** @param {string} need @returns {Delay | undefined} */
function toDelay(need) {
  const [ms, line] = [/(\d+) ms/, /case\.\w+:(\d+)/].map((pattern) => Number(pattern.exec(need)?.[1] ?? 0));
  if (need.includes('pause before')) return { kind: 'before', line, ms };
  if (need.includes('pause') && (line > 0 || need.endsWith('main script'))) return { kind: 'after', line, ms };
  if (need.endsWith(' late')) return { kind: 'late', line, ms };
}

/** @param {string} text @param {number} ms */
function late(text, ms) {
  if (!REQUEST.test(text)) return `crypto.pbkdf2('', '', ${Math.ceil(ms * iterationsPerMs)}, 8, 'sha1', @)`;
  return text.replace(REQUEST, (_, name) => {
    latency[`${ms}/../${name}`] = ms;
    return `${ms}%2F..%2F${name}?#`;
  });
}

/** @param {string} text @param {Delay[]} delays */
function delayed(text, delays) {
  /** @param {Delay['kind']} kind */
  const times = (kind) => delays.filter((each) => each.kind === kind).map(({ ms }) => ms);
  if (times('late').length > 0) text = late(text, Math.max(...times('late')));
  for (const ms of times('after')) text = text.replace('@', `() => { pause(${ms}); (@)(); }`);
  return times('before').reduce((rest, ms) => `busy(${ms}); ${rest}`, text);
}

/** @param {Program} program @param {Outcome} outcome @returns {Delay[] | undefined} Nothing if one cannot be written. */
function delaysOf(program, outcome) {
  /** @type {Map<number, string>} */
  const texts = new Map();
  render(program, (text, line) => (texts.set(line, text), text));
  /** @param {Delay | undefined} delay */
  const canWrite = (delay) => {
    const text = (delay && texts.get(delay.line)) ?? '';
    if (delay?.kind === 'late') return POOL_JOB.test(text) || REQUEST.test(text);
    return delay?.kind === 'after' ? delay.line === 0 || ONE_TASK.test(text) : text !== '';
  };
  const delays = outcome.needs.map(toDelay);
  return delays.length > 0 && delays.every(canWrite) ? delays : undefined;
}

/** @param {Program} program @param {Delay[]} delays @param {number} scale @param {number} work Of a callback. */
function withDelays(program, delays, scale, work) {
  // On the ideal machine the main script takes a millisecond, and the pool is done by the end of each callback.
  const last = delays.filter(({ line }) => line === 0).reduce((sum, { ms }) => sum + ms, scale > 1 ? scale : 0);
  let frame = program.frame.replace('PROGRAM', `${PAUSE} PROGRAM${last ? `pause(${last});\n` : ''}`);
  if (scale > 1) frame = frame.replace('void lines.push(line)', `void (lines.push(line), pause(${work}))`);
  return render({ ...program, frame }, (text, line) =>
    delayed(
      scale > 1 ? text.replace(DURATION, (ms) => `${Math.max(1, Number(ms)) * scale}`) : text,
      delays.filter((delay) => delay.line === line),
    ),
  );
}

/** @param {Program} program @param {Report} report @param {number} seed */
export async function force(program, report, seed) {
  const below = randomBelow(seed);
  const candidates = report.outcomes.filter(
    (outcome) => outcome.timing !== 'allowed by the standard' && delaysOf(program, outcome),
  );
  if (candidates.length === 0) return { verdict: 'nothing to force' };
  const outcome = candidates[below(candidates.length)];
  for (const scale of program.extension === 'html' ? [1] : [1, SLOW_MOTION]) {
    for (let tries = 0; tries < TRIES; tries++) {
      const stretch = () => (scale > 1 ? below(1 + 3 * tries) - tries : below(1 + 10 * tries) / 10);
      const delays = delaysOf(program, outcome).map((delay) => ({ ...delay, ms: delay.ms * scale + stretch() }));
      const file = save(`forced.${program.extension}`, withDelays(program, delays, scale, 0.3 + below(8)));
      if (isDeepStrictEqual(await runForReal(file, outcome.stdout.length), outcome.stdout)) {
        return { verdict: scale > 1 ? 'reproduced in slow motion' : 'reproduced', outcome };
      }
    }
  }
  return { verdict: 'not reproduced', outcome };
}
