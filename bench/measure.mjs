#!/usr/bin/env node
// Measures everytick beside its peers, in the same run, and prints the table of docs/measurements.md.
//
//   cargo build --release && npm ci && npm install --prefix bench
//   node bench/measure.mjs [NAME...]
//
// The node that runs this is the one measured. Chromium, wrk and GNU time must be installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import path from 'node:path';
import { serve } from '../conformance/tools/browsers.mjs';
import { launch, openTab } from '../tests/browsers.mjs';
import { SCRATCH } from '../tests/rig.mjs';
import { EVERYTICK, inTurns, time } from './timing.mjs';

/** @import { Cost } from './timing.mjs' */

const NODE = process.execPath;
const BUN = path.join(import.meta.dirname, 'node_modules/.bin/bun');
const RUNS = 2000;
const RELOADS = 10;

/** @param {number} value */
const show = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
/** @param {Cost} cost */
const costs = ({ cpu, memory }) => `${show(cpu)} ms, ${show(memory)} MiB`;
/** @param {string[]} cells */
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
/** @param {string} file */
const explore = (file, jobs = 1, runs = RUNS) =>
  time([EVERYTICK, 'explore', '--jobs', `${jobs}`, '--runs', `${runs}`, file]);

/** @param {string} file */
async function exploredPerNodeRun(file) {
  const [own, peer] = await inTurns([() => explore(file), () => time([NODE, file], 3)]);
  row(
    `${show(RUNS)} explored runs of \`${file}\``,
    costs(own),
    `One run of Node: ${costs(peer)}`,
    `${show((peer.cpu / own.cpu) * RUNS)} runs in that time`,
  );
}

/** @param {string} file @param {string[]} flags @param {string} peerName @param {string[]} peerCommand */
async function timeAgainst(file, flags, peerName, peerCommand, repeats = [1, 1]) {
  const sides = [
    () => time([EVERYTICK, 'run', ...flags, file], repeats[0]),
    () => time([...peerCommand, file], repeats[1]),
  ];
  const [own, peer] = await inTurns(sides);
  row(
    `\`${[...flags, file].join(' ')}\``,
    costs(own),
    `${peerName}: ${costs(peer)}`,
    `${show(own.cpu / peer.cpu)} of its time`,
  );
}

/** @param {string[]} command */
async function requestsPerSecond([program, ...words]) {
  const server = spawn(program, [...words, 'server.js'], { cwd: import.meta.dirname });
  const [port] = await once(server.stdout, 'data');
  const { stdout } = spawnSync('wrk', ['-t1', '-c50', '-d4s', `http://127.0.0.1:${`${port}`.trim()}/`], {
    encoding: 'utf8',
  });
  server.kill();
  return { rate: Number(/Requests\/sec:\s*(\S+)/.exec(stdout)?.[1]) };
}

const benchmarks = {
  race: () => exploredPerNodeRun('explore-race.js'),
  http: () => exploredPerNodeRun('explore-http.js'),
  express: () => exploredPerNodeRun('explore-express.js'),

  async page() {
    const peerCommand = [NODE, 'peers/fast-check.mjs', 'explore-page.html', `${RUNS}`];
    const [own, peer] = await inTurns([() => explore('explore-page.html'), () => time(peerCommand)], 3);
    const name = `${show(RUNS)} explored runs of \`explore-page.html\``;
    row(name, costs(own), `fast-check with happy-dom: ${costs(peer)}`, `${show(peer.cpu / own.cpu)} times as fast`);
  },

  async chromium() {
    const [browser, server] = [await launch('chromium'), await serve(import.meta.dirname)];
    const tab = await browser.newPage();
    let onLog = () => {};
    tab.on('console', (message) => message.type() === 'log' && onLog());
    /** @param {() => Promise<unknown>} load */
    const untilLogged = (load) => Promise.all([new Promise((resolve) => (onLog = resolve)), load()]);
    await untilLogged(() => tab.goto(`http://127.0.0.1:${server.address().port}/explore-page.html`));
    const reload = async () => {
      const start = performance.now();
      for (let count = 0; count < RELOADS; count++) await untilLogged(() => tab.reload());
      return { wall: performance.now() - start };
    };
    const [peer, ...own] = await inTurns([reload, ...[1, 2].map((jobs) => () => explore('explore-page.html', jobs))]);
    const [walls, counts] = [own.map(({ wall }) => show(wall)), own.map(({ wall }) => show((peer.wall / wall) * RUNS))];
    const reloads = `${RELOADS} reloads in Chromium: ${show(peer.wall)} ms`;
    row(
      'The same by wall time, with one job; with two',
      `${walls.join('; ')} ms`,
      reloads,
      `${counts.join('; ')} runs in that time`,
    );
    await browser.close();
    server.close();
  },

  async jobs() {
    const [two, one] = await inTurns([2, 1].map((jobs) => () => explore('explore-race.js', jobs, 10 * RUNS)));
    const name = `${show(10 * RUNS)} runs of \`explore-race.js\` with two jobs, by wall time`;
    row(name, `${show(two.wall)} ms`, `One job: ${show(one.wall)} ms`, `${show(one.wall / two.wall)} times as fast`);
  },

  hello: () => timeAgainst('hello.js', [], 'Bun', [BUN], [50, 50]),
  small: () => timeAgainst('small-page.html', [], 'jsdom', [NODE, 'peers/jsdom.mjs'], [50, 1]),
  ...Object.fromEntries(
    ['timers', 'clear', 'immediate', 'nexttick', 'microtask', 'await', 'compute'].map((name) => [
      name,
      () => timeAgainst(`${name}.js`, ['--real'], 'Node', [NODE]),
    ]),
  ),

  async server() {
    const [own, peer] = await inTurns(
      [[EVERYTICK, 'run', '--real'], [NODE]].map((command) => () => requestsPerSecond(command)),
      3,
    );
    row(
      '`--real server.js` under wrk',
      `${show(own.rate)} requests a second`,
      `Node: ${show(peer.rate)}`,
      `${show(own.rate / peer.rate)} of its rate`,
    );
  },

  async trace() {
    const [traced, plain] = await inTurns(
      ['trace', 'run'].map((verb) => () => time([EVERYTICK, verb, 'trace-jobs.js'])),
    );
    row(
      '`trace trace-jobs.js`',
      costs(traced),
      `\`run\`: ${costs(plain)}`,
      `${show(traced.cpu / plain.cpu)} of its time`,
    );

    const [file, browser] = [path.join(SCRATCH, 'trace.html'), await launch('chromium')];
    time([EVERYTICK, 'trace', '--html', file, 'trace-jobs.js']);
    const start = performance.now();
    const tab = await openTab(browser, 1280);
    await tab.goto(`file://${file}`);
    await tab.waitForSelector('.viewer');
    const opening = performance.now() - start;
    const events = Number(await tab.$eval('.track', (track) => track.ariaValueMax));
    await tab.keyboard.press('End');
    const firstStep = performance.now();
    for (let count = 0; count < 100; count++) await tab.keyboard.press('ArrowLeft');
    const step = (performance.now() - firstStep) / 100;
    row(`Its viewer, with ${show(events)} events`, `Opens in ${show(opening)} ms`, '', `${show(step)} ms a step`);
    await browser.close();
  },
};

console.log(`Node ${process.versions.node}, on ${os.availableParallelism()} cores of ${os.cpus()[0].model}\n`);
row('Work', 'everytick', 'Beside it', 'Result');
row('---', '---', '---', '---');
const wanted = process.argv.slice(2);
for (const [name, measure] of Object.entries(benchmarks)) {
  if (wanted.length === 0 || wanted.includes(name)) await measure();
}
