// Compares a search of an app with as many runs of Playwright, by CPU time, and checks that both end with the same text.
//
//   node apps.mjs SCENARIO...     Each names its "app". RUNS is the search's budget, and PLAYED how often Playwright runs.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { EVERYTICK, time } from './timing.mjs';

const [RUNS, PLAYED] = [Number(process.env.RUNS ?? 1000), Number(process.env.PLAYED ?? 10)];
const PEER = path.join(import.meta.dirname, 'peers/playwright.mjs');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'apps-'));

/** @param {string} file */
function endsAsInChromium(file) {
  const text = execFileSync(process.execPath, [PEER, file, '1'], { encoding: 'utf8' });
  const [scenario, copy] = [JSON.parse(fs.readFileSync(file, 'utf8')), path.join(folder, 'scenario.json')];
  const app = path.resolve(path.dirname(file), scenario.app);
  fs.writeFileSync(copy, JSON.stringify({ ...scenario, app, finally: [{ expect: 'body', text }] }));
  return spawnSync(EVERYTICK, [copy], { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0;
}

console.log(
  '| App | Same text | Runs | Failing outcomes | CPU ms a run | In Playwright | Ratio |\n|---|---|---|---|---|---|---|',
);
for (const file of process.argv.slice(2).map((each) => path.resolve(each))) {
  const cells = [path.basename(file, '.scenario.json'), endsAsInChromium(file) ? 'yes' : 'NO'];
  if (RUNS > 0) {
    const report = path.join(folder, 'report.json');
    const { cpu } = time([EVERYTICK, 'explore', '--runs', `${RUNS}`, '--report', report, file]);
    const { runs, complete, outcomes } = JSON.parse(fs.readFileSync(report, 'utf8'));
    // Starting the browser is paid once, however many runs follow.
    const [once, often] = [1, 1 + PLAYED].map((count) => time([process.execPath, PEER, file, `${count}`]).cpu);
    const theirs = once + ((often - once) / PLAYED) * (runs - 1);
    const failing = outcomes.filter((/** @type {{ failed: boolean }} */ { failed }) => failed).length;
    cells.push(
      `${runs}, ${complete ? 'Complete' : 'Partial'}`,
      failing,
      ...[cpu / runs, theirs / runs, theirs / cpu].map((each) => each.toFixed(1)),
    );
  }
  console.log(`| ${cells.join(' | ')} |`);
}
fs.rmSync(folder, { recursive: true });
