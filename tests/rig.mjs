// Drives the debug build of everytick, and a real Chromium.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BINARY =
  process.env.EVERYTICK ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/everytick');
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), 'everytick-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true }));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** A tab that notes each error of its page, and each request that would leave the machine. */
export async function openTab(browser, url, colorScheme = 'light') {
  const tab = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme });
  const problems = [];
  tab.on('pageerror', (error) => problems.push(error.message));
  await tab.route(/^https?:(?!\/\/127\.0\.0\.1)/, (route) => (problems.push(route.request().url()), route.abort()));
  await tab.goto(url);
  await tab.waitForSelector('.viewer');
  return Object.assign(tab, { problems });
}

// What the tests start inherits these, so that its output is the same on any machine.
Object.assign(process.env, { TZ: 'UTC', LC_ALL: 'C' });

let files = 0;

/** Runs `everytick VERB FLAG FILE …` in `examples`, and gives the path of the file. */
export function written(verb, flag, ...words) {
  const file = path.join(SCRATCH, `${++files}.${flag === '--html' ? 'html' : 'json'}`);
  const { stderr, error } = spawnSync(BINARY, [verb, flag, file, ...words], {
    cwd: path.join(ROOT, 'examples'),
    encoding: 'utf8',
  });
  if (!fs.existsSync(file)) throw error ?? new Error(stderr);
  return file;
}

export const viewerOf = (verb, ...words) => `file://${written(verb, '--html', ...words)}`;
export const pageExample = (name) => ['--scenario', `${name}.scenario.json`, `${name}.html`];

/** Presses a key until the viewer shows `text` in the part that `selector` names. */
export async function stepUntil(tab, key, selector, text) {
  for (let left = 300; left > 0; left--) {
    if ((await tab.locator(selector).allTextContents()).join().includes(text)) return;
    await tab.keyboard.press(key);
  }
  throw new Error(`${selector} never showed ${text}`);
}
