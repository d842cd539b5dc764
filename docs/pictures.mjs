#!/usr/bin/env node
// Draws `viewer.png` for the README, from the debug build. With a folder as its argument, draws every view there
// instead, at each width that the tests use, light and dark.
import path from 'node:path';
import { WIDTHS, launch, openTab } from '../tests/browsers.mjs';
import { choose, run, visit } from '../tests/playground.mjs';
import { ROOT, pageExample, startPlayground, viewerOf } from '../tests/rig.mjs';

const [browser, folder] = [await launch('chromium'), process.argv[2]];
const { address } = await startPlayground();

async function openLesson(tab, title) {
  await visit(tab, address);
  await choose(tab, title);
}

const views = {
  async viewer(tab) {
    await tab.goto(viewerOf('trace', 'node-phases.js'));
    await tab.stepUntil('ArrowRight', '.output', 'poll');
    await tab.stepUntil('ArrowRight', '.step.lit', 'ticks');
  },
  async page(tab) {
    await tab.goto(viewerOf('trace', ...pageExample('progress-blocking')));
    await tab.stepUntil('ArrowRight', '.present pre', 'value="3');
  },
  async lesson(tab) {
    await openLesson(tab, 'Which queue goes first');
    await tab.hit('.moment');
  },
  async race(tab) {
    await openLesson(tab, 'A first race');
    await run(tab, '.explore');
  },
};

async function draw(name, width, scheme, file) {
  const tab = await openTab(browser, width);
  await tab.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
  await views[name](tab);
  await tab.evaluate('scrollTo(0, 0), new Promise((drawn) => setTimeout(drawn, 200))');
  await tab.screenshot({ path: file, fullPage: true });
  await tab.close();
}

if (!folder) await draw('viewer', 1280, 'light', path.join(ROOT, 'docs/viewer.png'));
for (const name of folder ? Object.keys(views) : []) {
  for (const width of WIDTHS) {
    for (const scheme of ['light', 'dark'])
      await draw(name, width, scheme, path.join(folder, `${name}-${width}-${scheme}.png`));
  }
}
await browser.close();
