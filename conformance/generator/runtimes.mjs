// Runs a generated program for real, and explores it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../tests/browsers.mjs';
import { BINARY, SCRATCH } from '../../tests/rig.mjs';
import { serve } from '../tools/browsers.mjs';

/** @typedef {{ stdout: string[], needs: string[], timing: string }} Outcome */
/** @typedef {{ complete: boolean, outcomes: Outcome[], cut_off: { reason: string }[] }} Report */

/** A page is over once it has printed nothing for this long, or for far longer if more is expected. */
const QUIET_MS = 120;
const PATIENCE_MS = 2500;

/** How late the page's server answers each request. @type {Record<string, number>} */
export const latency = {};
let chromium;

/** @param {string} name @param {string} text */
export function save(name, text) {
  fs.writeFileSync(path.join(SCRATCH, name), text);
  return name;
}

/** @param {string} file @param {string[]} flags @returns {Report} */
export function explore(file, flags) {
  const report = path.join(SCRATCH, 'report.json');
  fs.rmSync(report, { force: true });
  const { stderr } = spawnSync(BINARY, ['explore', '--jobs', '1', '--report', report, ...flags, file], {
    cwd: SCRATCH,
    encoding: 'utf8',
  });
  if (!fs.existsSync(report)) return { complete: true, outcomes: [], cut_off: [{ reason: stderr }] };
  return JSON.parse(fs.readFileSync(report, 'utf8'));
}

/** @param {string} file @param {number} expectedLines @returns {Promise<string[]>} */
export async function runForReal(file, expectedLines) {
  if (file.endsWith('.html')) return openInChromium(file, expectedLines);
  const { stdout } = spawnSync(process.execPath, [file], { cwd: SCRATCH, encoding: 'utf8', timeout: 20_000 });
  return stdout.split('\n').slice(0, -1);
}

/** @param {string} file @param {number} expectedLines */
async function openInChromium(file, expectedLines) {
  chromium ??= { browser: await launch('chromium'), server: await serve(SCRATCH, latency) };
  const tab = await chromium.browser.newPage();
  /** @type {string[]} */
  const lines = [];
  let lastActivity = 0;
  tab.on('console', (message) => {
    if (message.type() === 'log') lines.push(message.text());
    lastActivity = Date.now();
  });
  await tab.goto(`http://127.0.0.1:${chromium.server.address().port}/${file}`);
  lastActivity = Date.now();
  while (Date.now() - lastActivity < (lines.length < expectedLines ? PATIENCE_MS : QUIET_MS)) await sleep(20);
  await tab.close();
  return lines;
}

export async function close() {
  await chromium?.browser.close();
  chromium?.server.close();
}
