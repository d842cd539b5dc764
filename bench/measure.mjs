#!/usr/bin/env node
// Measures exploration beside the real runtimes, in the same run. Build with `cargo build --release` first.
//
//   node bench/measure.mjs [race] [page]
//
// The node that runs this is the one measured. `page` needs chromium on PATH, and PUPPETEER_DIR as for recording.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { launch, serve } from '../conformance/tools/browsers.mjs';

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
const explore = (file) => time([EVERYTICK, 'explore', '--jobs', '1', '--runs', `${RUNS}`, file]);

/**
 * Takes turns, so that a busy machine slows both alike.
 * @param {string} peerName @param {() => number | Promise<number>} peer @param {() => number} ours
 */
async function compare(peerName, peer, ours) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await peer(), ours()]);
  const [theirs, own] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  console.log(`${peerName}: ${theirs.toFixed(0)} ms. ${RUNS} explored runs: ${own.toFixed(0)} ms.`);
  console.log(`  ${Math.round((theirs / own) * RUNS)} explored runs in the same time.`);
}

async function race() {
  const peer = () => time([process.execPath, 'explore-race.js']).cpu;
  await compare(`One run of Node ${process.versions.node}, CPU time`, peer, () => explore('explore-race.js').cpu);
}

async function page() {
  const [browser, server] = [await launch('chromium'), await serve(import.meta.dirname)];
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
  await compare(
    `${RELOADS} reloads in ${await browser.version()}, wall time`,
    peer,
    () => explore('explore-page.html').wall,
  );
  await browser.close();
  server.close();
}

const wanted = process.argv.slice(2);
for (const benchmark of [race, page]) {
  if (wanted.length === 0 || wanted.includes(benchmark.name)) await benchmark();
}
