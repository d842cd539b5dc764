import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { SCRATCH, launch, openTab, pageExample, stepUntil, viewerOf } from './rig.mjs';

const browser = await launch();
after(() => browser.close());

const texts = (tab, selector) => tab.locator(selector).allTextContents();
const queue = (tab, name, part = '.queues') => texts(tab, `${part} [data-queue="${name}"] .job`);

function saved(name, text) {
  fs.writeFileSync(path.join(SCRATCH, name), text);
  return path.join(SCRATCH, name);
}

test('a Node trace shows the stack, the queues, the phase and the causes at each step', async () => {
  const program = `function inner() {
      console.log('deep');
    }
    function outer() {
      inner();
    }
    setTimeout(() => setImmediate(outer), 10);
    Promise.resolve().then(() => console.log('microtask'));
    process.nextTick(() => console.log('tick'));`;
  const tab = await openTab(browser, viewerOf('trace', saved('app.js', program)));
  await tab.keyboard.press('ArrowDown');
  assert.deepEqual(await texts(tab, '.call'), []);
  assert.deepEqual(await queue(tab, 'ticks'), ['tick app.js:9']);
  assert.deepEqual(await queue(tab, 'microtasks'), ['promise callback app.js:8']);
  assert.deepEqual(await queue(tab, 'timers', '.waits'), ['timeout app.js:7 in 10 ms']);
  assert.match(await tab.textContent('.why'), /ticks run ahead of microtasks/);

  await stepUntil(tab, 'ArrowRight', '.line.current', 'deep');
  assert.deepEqual(await texts(tab, '.call'), ['inner app.js:2', 'outer app.js:5']);
  assert.deepEqual(await texts(tab, '.step.lit'), ['check']);
  assert.deepEqual(await texts(tab, '.output'), ['tick', 'microtask']);
  await tab.keyboard.press('ArrowLeft');
  assert.deepEqual(await texts(tab, '.call'), ['outer app.js:5']);

  await tab.keyboard.press('End');
  await tab.click('.output >> text=deep');
  assert.deepEqual(await texts(tab, '.cause .job'), ['immediate app.js:7', 'timeout app.js:7', 'main script app.js:7']);
  await tab.keyboard.press('Home');
  assert.deepEqual(await texts(tab, '.output'), []);
  assert.deepEqual(tab.problems, []);
});

test('a page trace shows what waits behind a long task', async () => {
  const tab = await openTab(browser, viewerOf('trace', ...pageExample('behind-a-long-task')));
  await stepUntil(tab, 'ArrowDown', '.output', 'long task ends');
  await tab.keyboard.press('ArrowLeft');
  assert.deepEqual(await texts(tab, '.step.lit'), ['task']);
  assert.equal((await texts(tab, '.call')).length, 1);
  assert.deepEqual(await queue(tab, 'input'), ['click']);
  assert.deepEqual(await queue(tab, 'timers due'), ['timeout behind-a-long-task.html:9']);
  assert.equal((await queue(tab, 'network'))[0], 'response behind-a-long-task.html:10');
  assert.match(await tab.textContent('.finding'), /long task/);
});

test('a blocked page has a DOM that is ahead of the screen', async () => {
  const page = `<p id="count">0</p><script>setTimeout(() => {
      for (let done = 1; done <= 3; done++) count.textContent = done;
    }, 50)</script>`;
  const tab = await openTab(browser, viewerOf('trace', saved('page.html', page)));
  const shown = (pane) => tab.frameLocator(`.${pane} iframe`).locator('#count');
  await stepUntil(tab, 'ArrowRight', '.present pre', '>2<');
  await shown('present').filter({ hasText: '2' }).waitFor();
  assert.equal(await shown('painted').textContent(), '0');
  await tab.keyboard.press('End');
  await shown('painted').filter({ hasText: '3' }).waitFor();
});

test('playing and scrubbing move through the run, and a worker has a lane', async () => {
  const tab = await openTab(browser, viewerOf('trace', ...pageExample('worker')));
  assert.deepEqual(await texts(tab, '.lanes span'), ['main', 'worker 1']);
  await tab.selectOption('select', '20');
  await tab.click('.play');
  await tab.waitForSelector('.call');
  await tab.click('.play');
  const { x, y, width } = await tab.locator('.track').boundingBox();
  await tab.mouse.move(x + 5, y + 5);
  await tab.mouse.down();
  await tab.mouse.move(x + width + 5, y + 5);
  assert.match(await tab.textContent('.why'), /The run is over/);
});

test('a race opens beside the default run, where the two part', async () => {
  const tab = await openTab(browser, viewerOf('explore', 'flaky.js'));
  assert.deepEqual(await texts(tab, 'nav button'), ['1 fails', '2 passes']);
  assert.deepEqual(await texts(tab, '.job.lit'), ['read flaky.js:7', 'timeout flaky.js:9']);
  await tab.keyboard.press('End');
  assert.match((await texts(tab, '.output.error')).join(), /the settings have not loaded/);
  assert.deepEqual(tab.problems, []);
});

test('markup in source, output, names and the DOM stays text, and no script of the page runs', async () => {
  const markup = '</script><img src="http://127.0.0.2/" onerror="top.hit=1"><!--<script>';
  const page = `<meta http-equiv="x" content="y"><script>
    const markup = ${JSON.stringify(markup).replaceAll('<', '\\x3c')};
    console.log(markup);
    document.title = markup;
    document.documentElement.insertAdjacentHTML('beforeend', '<svg onload="top.hit=1"></svg><b>drawn</b>');
    top.hit = 1;</script>`;
  const tab = await openTab(browser, viewerOf('trace', saved('<img onerror=hit=1 src=x>.html', page)));
  await tab.keyboard.press('End');
  await tab.frameLocator('.present iframe').locator('b').waitFor();
  assert.deepEqual(await texts(tab, '.output'), [markup]);
  assert.match(await tab.textContent('h1'), /<img onerror=hit=1 src=x>\.html$/);
  assert.match(await tab.textContent('.code'), /top\.hit = 1;<\/script>/);
  assert.deepEqual(
    [await tab.evaluate('window.hit'), await tab.locator('img').count(), tab.problems],
    [undefined, 0, []],
  );
});

for (const [ending, words, reason] of [
  ['an uncaught error', ['-e', 'setTimeout(() => { throw new Error("no") })'], /exit code 1/],
  ['a syntax error', ['-e', 'let let'], /exit code 1/],
  ['process.exit', ['-e', 'queueMicrotask(() => process.exit(3))'], /exit code 3/],
  ['a cut-off', ['--until', '1s', '-e', 'setInterval(() => {}, 100)'], /cut off/],
]) {
  test(`a trace opens after ${ending}`, async () => {
    const tab = await openTab(browser, viewerOf('trace', ...words));
    await tab.keyboard.press('End');
    assert.match(await tab.textContent('.why'), reason);
    assert.deepEqual(tab.problems, []);
  });
}
