#!/usr/bin/env node
// Makes seeded calls to Intl in this Node and in everytick. Prints each difference, and the agreement of each class.
//
//   node compare.mjs [--seed N] [--count N] [--record] [CLASS...]
//
// EVERYTICK  the binary (default: the release build)
// --record   writes the calls as cases in conformance/node/intl, and records them
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Random, TIME_ZONES } from './random.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '200' },
    record: { type: 'boolean' },
  },
});
const here = (name) => path.join(import.meta.dirname, name);
const BINARY = process.env.EVERYTICK ?? here('../../target/release/everytick');
const LEAST_AGREEMENT = 0.98;

/** Each file of `generators/` exports functions, named for classes, that give the source of one call. */
const modules = fs.readdirSync(here('generators')).map((name) => import(here(`generators/${name}`)));
/** @type {Record<string, (random: Random) => string>} */
const generators = Object.assign({}, ...(await Promise.all(modules)));

/** A program that prints one line for each call. @param {string} name @param {string[]} calls */
function program(name, calls) {
  return `// about: generated calls of ${name} answer as in Node. conformance/intl/compare.mjs writes this file
function show(call) {
  try {
    console.log(JSON.stringify(call()));
  } catch (error) {
    console.log(error.name, JSON.stringify(error.message));
  }
}
${calls.map((call) => `show(() => ${call});\n`).join('')}`;
}

/** Each call with both answers. @param {string} name @param {string[]} calls @param {string} timeZone */
function runBoth(name, calls, timeZone) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'intl-'));
  try {
    fs.writeFileSync(path.join(folder, 'calls.js'), program(name, calls));
    const env = { PATH: process.env.PATH, TZ: timeZone, LANG: 'en_US.UTF-8' };
    const settings = { cwd: folder, env, encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' };
    const [expected, actual] = [[process.execPath], [path.resolve(BINARY), 'run']].map(([binary, ...words]) =>
      execFileSync(binary, [...words, 'calls.js'], settings).split('\n'),
    );
    return calls.map((call, index) => ({ call, timeZone, expected: expected[index], actual: actual[index] }));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @param {string} line */
const isRefusal = (line) => line.includes('is not supported by everytick');

/** Shows spaces and marks that would look alike. @param {string} line */
const reveal = (line) => line.replace(/(?! )[\p{Z}\p{Cf}]/gu, (it) => `\\u{${it.codePointAt(0).toString(16)}}`);

/** @param {string} name @param {string[]} calls */
function compare(name, calls) {
  const share = (zone) => calls.filter((_, index) => index % TIME_ZONES.length === zone);
  const results = TIME_ZONES.flatMap((timeZone, zone) => runBoth(name, share(zone), timeZone));
  const differences = results.filter(({ expected, actual }) => expected !== actual);
  for (const { call, timeZone, expected, actual } of differences) {
    console.log(`TZ=${timeZone} ${call}\n  node:      ${reveal(expected)}\n  everytick: ${reveal(actual)}`);
  }
  const refused = differences.filter(({ actual }) => isRefusal(actual)).length;
  return {
    calls: calls.length,
    agree: calls.length - differences.length,
    refused,
    wrong: differences.length - refused,
  };
}

/** A case cannot hold a call that everytick refuses. @param {string} name @param {string[]} calls */
function record(name, calls) {
  const answered = runBoth(name, calls, 'UTC').filter(({ actual }) => !isRefusal(actual));
  const file = here(`../node/intl/generated-${name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase()}.js`);
  fs.writeFileSync(
    file,
    program(
      name,
      answered.map(({ call }) => call),
    ),
  );
  const env = { ...process.env, TZ: 'UTC', LC_ALL: 'en_US.UTF-8' };
  execFileSync(process.execPath, [here('../tools/record.mjs'), '--runs', '3', file], { env, stdio: 'inherit' });
}

const table = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(generators)) {
  if (!generators[name]) throw new Error(`There is no generator for ${name}. Choose from ${Object.keys(generators)}.`);
  const random = new Random(Number(options.seed));
  const calls = Array.from({ length: Number(options.count) }, () => generators[name](random));
  if (options.record) record(name, calls);
  else table[name] = compare(name, calls);
}
for (const row of Object.values(table)) {
  row.agreement = `${((100 * row.agree) / row.calls).toFixed(1)}%`;
  if (row.agree < LEAST_AGREEMENT * row.calls) process.exitCode = 1;
}
if (!options.record) console.table(table);
