// Times commands. It needs bash and GNU time.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** @typedef {{ wall: number, cpu: number, memory: number }} Cost In milliseconds and MiB. */

export const EVERYTICK = process.env.EVERYTICK ?? path.join(import.meta.dirname, '../target/release/everytick');
const ROUNDS = Number(process.env.ROUNDS ?? 7);

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * @param {string[]} command
 * @param {number} repeats For a command that is too short for the shell's clock.
 * @returns {Cost}
 */
export function time(command, repeats = 1) {
  const loop = `TIMEFORMAT="%R %U %S"; time for ((n = 0; n < ${repeats}; n++)); do "$@" >/dev/null 2>&1; ((code = $?, 1)); done`;
  const words = ['-f', '%M', 'bash', '-c', `${loop}; echo $code >&2`, 'time', ...command];
  const { stderr } = spawnSync('/usr/bin/time', words, { cwd: import.meta.dirname, encoding: 'utf8' });
  const [wall, user, system, code, kilobytes] = stderr.trim().split(/\s+/).map(Number);
  // A search that finds a failure exits with 1.
  if (code > (command.includes('explore') ? 1 : 0)) throw new Error(`${command.join(' ')} exited with ${code}`);
  return { wall: (wall * 1000) / repeats, cpu: ((user + system) * 1000) / repeats, memory: kilobytes / 1024 };
}

/**
 * The medians of each side. They take turns, so that a busy machine slows all alike.
 * @template {Record<string, number>} T
 * @param {(() => T | Promise<T>)[]} sides
 * @returns {Promise<T[]>}
 */
export async function inTurns(sides, rounds = ROUNDS) {
  const samples = sides.map(() => /** @type {T[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) samples[index].push(await side());
  }
  /** @param {T[]} own */
  const medians = (own) => Object.keys(own[0]).map((key) => [key, median(own.map((sample) => sample[key]))]);
  return samples.map((own) => /** @type {T} */ (Object.fromEntries(medians(own))));
}
