#!/usr/bin/env node
// Measures exploration beside the real runtimes, in the same run. Build with `cargo build --release` first.
//
//   node bench/measure.mjs [race] [page] [trace]
//
// The node that runs this is the one measured. `page` and `trace` need `npm ci`, and chromium on PATH.
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { serve } from '../conformance/tools/browsers.mjs';
import { SCRATCH, launch, openTab } from '../tests/rig.mjs';

const EVERYTICK = path.join(import.meta.dirname, '../target/release/everytick');
const ROUNDS = 9;
const RUNS = 2000;
const RELOADS = 10;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {string[]} command @returns {{ wall: number, cpu: number }} in milliseconds */
function time(command) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null 2>&1';
  const { stderr } = spawnSync('bash', ['-c', script, 'time', ...command], { cwd: import.meta.dirname });
  const [wall, user, system] = `${stderr}`.split(' ').map((seconds) => Number(seconds) * 1000);
  return { wall, cpu: user + system };
}

/** @param {string} file */
const explore = (file, jobs = 1) => time([EVERYTICK, 'explore', '--jobs', `${jobs}`, '--runs', `${RUNS}`, file]);

/**
 * The median of each. They take turns, so that a busy machine slows both alike.
 * @param {() => number | Promise<number>} first @param {() => number} second
 */
async function inTurns(first, second) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await first(), second()]);
  return [0, 1].map((side) => median(rounds.map((round) => round[side])));
}

/** @param {string} peerName @param {() => number | Promise<number>} peer @param {() => number} ours */
async function compare(peerName, peer, ours) {
  const [theirs, own] = await inTurns(peer, ours);
  console.log(`${peerName}: ${theirs.toFixed(0)} ms. ${RUNS} explored runs: ${own.toFixed(0)} ms.`);
  console.log(`  ${Math.round((theirs / own) * RUNS)} explored runs in the same time.`);
}

async function race() {
  const peer = () => time([process.execPath, 'explore-race.js']).cpu;
  await compare(`One run of Node ${process.versions.node}, CPU time`, peer, () => explore('explore-race.js').cpu);
}

async function page() {
  const [browser, server] = [await launch(), await serve(import.meta.dirname)];
  const tab = await browser.newPage();
  /** @param {() => Promise<unknown>} load */
  const untilLogged = (load) =>
    Promise.all([
      new Promise((logged) => tab.on('console', (message) => message.type() === 'log' && logged(undefined))),
      load(),
    ]);
  await untilLogged(() => tab.goto(`http://127.0.0.1:${server.address().port}/explore-page.html`));
  const peer = async () => {
    const start = performance.now();
    for (let count = 0; count < RELOADS; count++) await untilLogged(() => tab.reload());
    return performance.now() - start;
  };
  for (const jobs of [1, os.availableParallelism()]) {
    const name = `${RELOADS} reloads in Chromium ${browser.version()}, wall time, against --jobs ${jobs}`;
    await compare(name, peer, () => explore('explore-page.html', jobs).wall);
  }
  await browser.close();
  server.close();
}

async function trace() {
  const cost = (/** @type {string} */ verb) => () => time([EVERYTICK, verb, 'trace-jobs.js']).cpu;
  const [plain, traced] = await inTurns(cost('run'), cost('trace'));
  console.log(
    `A plain run: ${plain.toFixed(0)} ms. Traced by job: ${traced.toFixed(0)} ms, ${(traced / plain).toFixed(1)} times.`,
  );

  const [file, browser] = [path.join(SCRATCH, 'trace.html'), await launch()];
  time([EVERYTICK, 'trace', '--html', file, 'trace-jobs.js']);
  const start = performance.now();
  const tab = await openTab(browser, `file://${file}`);
  const opening = performance.now() - start;
  const events = await tab.getAttribute('.track', 'aria-valuemax');
  await tab.keyboard.press('End');
  const firstStep = performance.now();
  for (let count = 0; count < 100; count++) await tab.keyboard.press('ArrowLeft');
  const step = (performance.now() - firstStep) / 100;
  console.log(
    `A viewer of ${events} events opens in ${opening.toFixed(0)} ms, and a step takes ${step.toFixed(0)} ms.`,
  );
  await browser.close();
}

const wanted = process.argv.slice(2);
for (const benchmark of [race, page, trace]) {
  if (wanted.length === 0 || wanted.includes(benchmark.name)) await benchmark();
}
