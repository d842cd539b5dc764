#!/usr/bin/env node
// Holds everytick against the real runtimes on generated programs. The node that runs this is the reference.
//
//   compare.mjs node|browser FIRST COUNT            each real output must be among the explored outcomes
//   compare.mjs node|browser FIRST COUNT --shrink   the same, and a mismatch is shrunk
//   compare.mjs node|browser FIRST COUNT --force    an outcome that is not the default must be possible for real
//   compare.mjs node|browser FIRST COUNT --record   writes the programs and their real outputs to NAME.recorded.json
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { force } from './forcing.mjs';
import { HOSTS, generate, render, smaller } from './program.mjs';
import { close, explore, runForReal, save } from './runtimes.mjs';
import { searchFor } from './search.mjs';

/** @import { Program } from './program.mjs' */

const options = { force: { type: 'boolean' }, record: { type: 'boolean' }, shrink: { type: 'boolean' } };
const { values: flags, positionals } = parseArgs({ allowPositionals: true, options });
const [hostName, first, count] = positionals;
const host = HOSTS[hostName];
/** A real run may take the wrong turn only now and then. */
const TRIES_WHILE_SHRINKING = 3;

/** @type {Record<string, number>} */
const tally = {};
/** @param {string} verdict */
const note = (verdict) => (tally[verdict] = (tally[verdict] ?? 0) + 1);
/** @param {Program} program */
const saved = (program) => save(`case.${program.extension}`, render(program));

/** @param {Program} program @param {number} [rounds] */
async function compare(program, rounds) {
  const file = saved(program);
  const usual = explore(file, ['--runs', '1']).outcomes[0]?.stdout ?? [];
  const real = await runForReal(file, usual.length);
  return { real, usual, ...searchFor(file, real, rounds) };
}

/** @param {Program} program @returns {Promise<[Program, Awaited<ReturnType<typeof compare>>] | undefined>} */
async function shrink(program) {
  for (const body of smaller(program.body)) {
    for (let tries = 0; tries < TRIES_WHILE_SHRINKING; tries++) {
      const result = await compare({ ...program, body }, 2);
      if (!result.isFound) return (await shrink({ ...program, body })) ?? [{ ...program, body }, result];
    }
  }
}

/** @param {number} seed @param {Program} program @param {string[]} remarks */
function show(seed, program, remarks) {
  console.log(
    `--- seed ${seed}, ${program.extension}, ${program.frame.split('PROGRAM')[0].split('\n').at(-2).slice(0, 40)}`,
  );
  console.log(render({ ...program, frame: 'PROGRAM' }) + remarks.join('\n'));
}

/** @param {number} seed @param {Program} whole */
async function checkInclusion(seed, whole) {
  const found = await compare(whole);
  note(found.verdict);
  if (found.isFound) return;
  const [program, { real, usual, verdict, report }] = (flags.shrink && (await shrink(whole))) || [whole, found];
  const reasons = report.cut_off.map(({ reason }) => reason);
  show(seed, program, [`real:    ${real.join(' ')}`, `default: ${usual.join(' ')}`, verdict, ...reasons]);
  process.exitCode = 1;
}

/** @param {number} seed @param {Program} program */
async function checkForcing(seed, program) {
  const { verdict, outcome } = await force(program, explore(saved(program), ['--runs', '300']), seed);
  note(verdict);
  if (verdict !== 'not reproduced') return;
  show(seed, program, [`ours: ${outcome.stdout.join(' ')}`, ...outcome.needs]);
  process.exitCode = 1;
}

const recorded = {};
for (const [name, text] of Object.entries(host.files)) save(name, text);
for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  const program = generate(host, seed);
  if (flags.record) recorded[seed] = (await compare(program)).real;
  else await (flags.force ? checkForcing : checkInclusion)(seed, program);
}
const rows = Object.entries(recorded).map(([seed, lines]) => `"${seed}": ${JSON.stringify(lines)}`);
if (flags.record)
  fs.writeFileSync(new URL(`${hostName}.recorded.json`, import.meta.url), `{\n${rows.join(',\n')}\n}\n`);
console.log(tally);
await close();
