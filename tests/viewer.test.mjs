import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { eventually, inEachBrowser } from './browsers.mjs';
import { pageExample, saved, viewerOf } from './rig.mjs';

/** Each viewer is written once, whichever browser asks first. */
const viewers = new Map();

async function open(tab, ...words) {
  const key = words.join(' ');
  if (!viewers.has(key)) viewers.set(key, viewerOf(...words));
  await tab.goto(viewers.get(key));
  await tab.waitForSelector('.viewer');
}

const queue = (tab, name, part = '.queues') => tab.texts(`${part} [data-queue="${name}"] .job`);

/** For each match, its height in lines of text, or 0 if it is hidden. */
const heights = (tab, selector) =>
  tab.$$eval(selector, (all) =>
    all.map((each) => each.clientHeight / (1.5 * parseFloat(getComputedStyle(each).fontSize))),
  );

const APP = saved(
  'app.js',
  `function inner() {
    console.log('deep');
  }
  function outer() {
    inner();
  }
  setTimeout(() => setImmediate(outer), 10);
  Promise.resolve().then(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));`,
);
const COUNTING = saved(
  'counting.html',
  `<p id="count">0</p><script>setTimeout(() => {
    for (let done = 1; done <= 300; done++) count.textContent = done;
    console.log('counted');
  }, 50)</script>`,
);

let connections = 0;
const bait = net.createServer((socket) => (connections++, socket.destroy())).unref();
await once(bait.listen(0, '127.0.0.1'), 'listening');
const BAIT = `http://127.0.0.1:${bait.address().port}/`;

inEachBrowser((check) => {
  check('the page of a suite lists its causes, and shows each flake beside the default run', async (tab) => {
    await open(tab, 'test', '--no-cache', '--runs', '20', `${import.meta.dirname}/../examples/flaky-project/test`);
    assert.match((await tab.texts('.suite h1'))[0], /^6 tests: 4 passed .* 2 flaky/);
    await tab.click('.suite > nav .outcome:last-child');
    assert.match((await tab.texts('.suite > pre'))[0], /Cure: A sleep stands in for a wait/);
    assert.equal((await tab.$$('.suite .viewer')).length, 2);
  });

  check('a Node trace shows the stack, the queues, the phase and the causes at each step', async (tab) => {
    await open(tab, 'trace', APP);
    await tab.press('ArrowDown');
    assert.deepEqual(await tab.texts('.call'), []);
    assert.deepEqual(await queue(tab, 'ticks'), ['tick app.js:9']);
    assert.deepEqual(await queue(tab, 'microtasks'), ['promise callback app.js:8']);
    assert.deepEqual(await queue(tab, 'timers', '.waits'), ['timeout app.js:7 in 10 ms']);
    assert.match(await tab.text('.why'), /ticks run ahead of microtasks/);

    await tab.stepUntil('ArrowRight', '.why', 'the loop waits');
    assert.deepEqual(await tab.texts('.step.lit'), ['poll']);
    await tab.stepUntil('ArrowRight', '.line.current', 'deep');
    assert.deepEqual(await tab.texts('.call'), ['inner app.js:2', 'outer app.js:5']);
    assert.deepEqual(await tab.texts('.step.lit'), ['check']);
    assert.deepEqual(await tab.texts('.output'), ['tick', 'microtask']);
    await tab.press('ArrowLeft');
    assert.deepEqual(await tab.texts('.call'), ['outer app.js:5']);

    await tab.press('End');
    await tab.hit('.output', 'deep');
    assert.deepEqual(await tab.texts('.cause .job'), [
      'immediate app.js:7',
      'timeout app.js:7',
      'main script app.js:7',
    ]);
    await tab.press('Home');
    assert.deepEqual(await tab.texts('.output'), []);
  });

  check('the keys go on working once a focused chip or console line is redrawn', async (tab) => {
    await open(tab, 'trace', APP);
    await tab.press('ArrowDown');
    await tab.$eval('[data-queue=ticks] .job', (chip) => chip.focus());
    await tab.press('Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown');
    assert.deepEqual(await tab.texts('.step.lit'), ['check']);
    await tab.$eval('.output', (line) => line.focus());
    await tab.press('End');
    assert.equal(await tab.evaluate('document.activeElement.textContent'), 'tick');
    await tab.press('Home', 'ArrowDown');
    assert.deepEqual(await tab.texts('.job.lit'), ['tick app.js:9']);
  });

  check('what waits behind a long task shows, with one chip for a click, and no panel or word is cut', async (tab) => {
    await open(tab, 'trace', ...pageExample('behind-a-long-task'));
    await tab.stepUntil('ArrowDown', '.output', 'long task ends');
    assert.equal((await queue(tab, 'input')).length + (await queue(tab, 'on its way', '.waits')).length, 1);
    await tab.press('ArrowLeft');
    assert.deepEqual(await tab.texts('.step.lit'), ['task']);
    assert.equal((await tab.texts('.call')).length, 1);
    assert.deepEqual(await queue(tab, 'input'), ['click']);
    assert.deepEqual(await queue(tab, 'timers due'), ['timeout behind-a-long-task.html:9']);
    assert.equal((await queue(tab, 'network'))[0], 'response behind-a-long-task.html:10');
    await tab.hit('.finding', 'long task');
    await tab.hit('.cause .job');
    const isWhole = (all) =>
      all.map((each) => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight);
    assert.deepEqual(await tab.$$eval('.why, .findings .body', isWhole), [true, true]);
    await tab.assertUsable();

    await open(tab, 'trace', '--until', '1s', '-e', 'while (true) {}');
    await tab.press('End');
    assert.match(await tab.text('.why'), /cut off.*--until/);
    assert.deepEqual(await tab.$$eval('.why, .problem', isWhole), [true, true]);
  });

  check('a blocked page has a DOM that is ahead of the screen, and stepping adds no history', async (tab) => {
    await open(tab, 'trace', COUNTING);
    const entries = await tab.evaluate('history.length');
    await tab.stepUntil('ArrowRight', '.present pre', '>3<');
    await eventually(async () => assert.equal(await tab.drawn('present', '#count'), '3'));
    assert.equal(await tab.drawn('painted', '#count'), '0');
    await tab.press('End');
    assert.equal(await tab.drawn('painted', '#count'), '300');
    assert.equal(await tab.evaluate('history.length'), entries);
  });

  check('Play shows the first rounds of a loop and the last, and skips the rest', async (tab) => {
    await open(tab, 'trace', COUNTING);
    await tab.select('select', '20');
    await tab.$eval('.present pre', (pane) => {
      window.counts = new Set();
      new MutationObserver(() => window.counts.add(Number(/>(\d+)</.exec(pane.textContent)?.[1]))).observe(pane, {
        childList: true,
      });
    });
    await tab.hit('.play');
    await tab.shows('.why', /The run is over/);
    assert.deepEqual([await tab.texts('.output'), await tab.text('.play')], [['counted'], 'Play']);
    assert.match(await tab.text('.skipped'), /^skipped \d{3} repeated steps$/);
    const counts = await tab.evaluate('[...counts]');
    assert.ok(counts.length < 10 && [1, 2, 300].every((count) => counts.includes(count)), `${counts}`);
  });

  check('a race opens beside the default run, where the two part, with room for their output', async (tab) => {
    await open(tab, 'explore', 'flaky.js');
    assert.deepEqual(await tab.texts('.outcome b'), ['Outcome 1: fails', 'Default run: passes']);
    assert.deepEqual(await tab.texts('.job.lit'), ['read flaky.js:7', 'timeout flaky.js:9']);
    await tab.press('End');
    assert.match(await tab.text('.output.error'), /the settings have not loaded/);
    assert.ok((await heights(tab, '.console .body')).every((lines) => lines >= 6));
    assert.ok((await heights(tab, '.causes .body')).every((lines) => lines >= 2));
    await tab.press('t');
    await tab.assertUsable();
  });

  const checkWide = (title, body) => check(title, body, [1440]);

  checkWide('the loop is said to wait only if it does, and a program with no ticks is shown none', async (tab) => {
    await open(tab, 'trace', 'timeout-or-immediate.js');
    assert.deepEqual([await tab.$('[data-queue=ticks]'), await tab.$('.step.tick:not([hidden])')], [null, null]);
    for (let why = ''; !why.includes('run is over'); await tab.press('ArrowRight')) {
      assert.doesNotMatch((why = await tab.text('.why')), /loop waits/);
    }
  });

  checkWide('scrubbing moves through the run, and a worker has a lane', async (tab) => {
    await open(tab, 'trace', ...pageExample('worker'));
    assert.deepEqual(await tab.texts('.lanes span'), ['main', 'worker 1']);
    const { x, y, width } = await (await tab.$('.track')).boundingBox();
    await tab.mouse.move(x + 5, y + 5);
    await tab.mouse.down();
    await tab.mouse.move(x + width + 5, y + 5);
    await tab.shows('.why', /The run is over/);
  });

  checkWide(
    'markup in source, output, names and the DOM stays text, and nothing of the page runs or loads',
    async (tab) => {
      const markup = `</script><img src="${BAIT}" onerror="top.hit=1"><!--<script>`;
      const drawn = `<svg onload="top.hit=1"></svg><img name="documentElement" src="${BAIT}" onerror="top.hit=1">
      <details open ontoggle="top.hit=1"></details><input autofocus onfocus="top.hit=1">
      <link rel="preconnect" href="${BAIT}"><b style="background: url(${BAIT})">drawn</b>`;
      const literal = (text) => JSON.stringify(text).replaceAll('<', '\\x3c');
      const page = `<meta http-equiv="x" content="y"><script>
      console.log(${literal(markup)});
      document.title = ${literal(markup)};
      document.documentElement.insertAdjacentHTML('beforeend', ${literal(drawn)});
      top.hit = 1;</script>`;
      await open(tab, 'trace', saved('<img onerror=hit=1 src=x>.html', page));
      await tab.press('End');
      await eventually(async () => assert.equal(await tab.drawn('present', 'b'), 'drawn'));
      assert.equal((await tab.texts('.output'))[0], markup);
      assert.match(await tab.text('h1'), /<img onerror=hit=1 src=x>\.html$/);
      assert.match(await tab.text('.code'), /top\.hit = 1;<\/script>/);
      await tab.assertUsable();
      assert.deepEqual([await tab.evaluate('window.hit'), await tab.$('img'), connections], [undefined, null, 0]);
    },
  );

  checkWide('a trace opens however its run has ended', async (tab) => {
    for (const [words, reason] of [
      [['-e', 'setTimeout(() => { throw new Error("no") })'], /exit code 1/],
      [['-e', 'let let'], /exit code 1/],
      [['-e', 'queueMicrotask(() => process.exit(3))'], /exit code 3/],
      [['--until', '1s', '-e', 'setInterval(() => {}, 100)'], /cut off/],
    ]) {
      await open(tab, 'trace', ...words);
      await tab.press('End');
      assert.match(await tab.text('.why'), reason);
    }
  });
});
