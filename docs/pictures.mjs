#!/usr/bin/env node
// Draws `viewer.png` for the README, from the debug build. With a folder as its argument, draws every view there
// instead, light and dark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { BINARY, ROOT, launch, openTab, pageExample, stepUntil, viewerOf } from '../tests/rig.mjs';

const [browser, folder] = [await launch(), process.argv[2]];
const playground = spawn(BINARY, ['play']);
const address = `${await once(playground.stdout, 'data')}`.trim();
const views = {
  viewer: [viewerOf('trace', 'node-phases.js'), 'ArrowRight', '.step.lit', 'ticks'],
  page: [viewerOf('trace', ...pageExample('progress-blocking')), 'ArrowRight', '.present pre', 'value="3'],
  race: [viewerOf('explore', 'flaky.js'), 'ArrowRight', '.why', ''],
  playground: [address, 'ArrowDown', '.step.lit', 'microtasks'],
};
for (const [name, [url, ...goal]] of Object.entries(views).slice(0, folder ? undefined : 1)) {
  for (const scheme of folder ? ['light', 'dark'] : ['light']) {
    const tab = await openTab(browser, url, scheme);
    if (name === 'viewer') await stepUntil(tab, 'ArrowRight', '.output', 'poll');
    await stepUntil(tab, ...goal);
    if (name === 'viewer') await tab.keyboard.press('ArrowRight');
    await tab.waitForTimeout(200);
    await tab.screenshot({
      path: folder ? path.join(folder, `${name}-${scheme}.png`) : path.join(ROOT, 'docs/viewer.png'),
    });
  }
}
playground.kill();
await browser.close();
