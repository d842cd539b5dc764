// Drives real browsers. BROWSERS and WIDTHS narrow down what is tested, as in BROWSERS=firefox WIDTHS=390.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import puppeteer from 'puppeteer-core';
import { SCRATCH } from './rig.mjs';

const BROWSERS = (process.env.BROWSERS ?? 'chromium,firefox').split(',');
export const WIDTHS = (process.env.WIDTHS ?? '390,1024,1440').split(',').map(Number);
const HEIGHTS = { 390: 844, 1024: 768, 1280: 720, 1440: 900 };
const PATIENCE_MS = 30_000;
const REMOTE = /^https?:(?!\/\/127\.0\.0\.1:)/;
/** Firefox reports these as errors: a load that the page's policy has refused, and a failure that the page has caught. */
const FIREFOX_NOTICE = /^Content-Security-Policy:.*\(img-src\)|^Failed to read data from the ReadableStream/;

const which = (name) => execFileSync('which', [name], { encoding: 'utf8' }).trim();

export function launch(name) {
  if (name === 'firefox')
    return puppeteer.launch({ browser: 'firefox', executablePath: which(process.env.FIREFOX ?? 'firefox-esr') });
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({ executablePath: which(process.env.CHROMIUM ?? 'chromium'), args });
}

/** Waits until `check` throws no more. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A tab with a few more methods. It notes in `errors` each error of its page, and each request for another machine. */
export async function openTab(context, width, errors = []) {
  const tab = await context.newPage();
  const resize = (own) => tab.setViewport({ width: own, height: HEIGHTS[own] ?? 800 });
  await resize(width);
  tab.on('pageerror', ({ message }) => FIREFOX_NOTICE.test(message) || errors.push(message));
  tab.on('request', (request) => REMOTE.test(request.url()) && errors.push(request.url()));
  const texts = (selector) =>
    tab.evaluate((all) => Array.from(document.querySelectorAll(all), (each) => each.textContent), selector);
  const text = async (selector) => (await texts(selector)).join('\n');
  return Object.assign(tab, {
    resize,
    texts,
    text,
    /** Another tab of the same visitor. */
    another: () => openTab(context, tab.viewport().width, errors),
    shows: (selector, pattern) => eventually(async () => assert.match(await text(selector), pattern)),
    async press(...keys) {
      for (const chord of keys.map((key) => key.split('+'))) {
        for (const key of chord) await tab.keyboard.down(key);
        for (const key of chord.reverse()) await tab.keyboard.up(key);
      }
    },
    /** Clicks the first match that holds `words`, with the mouse, and fails if something else is in the way. */
    async hit(selector, words = '') {
      const aim = (all, own) => {
        const found = [...document.querySelectorAll(all)].find((each) => each.textContent.includes(own));
        found.scrollIntoView({ block: 'center' });
        const { x, y, width: wide, height } = found.getBoundingClientRect();
        const point = [x + wide / 2, y + height / 2];
        if (!found.contains(document.elementFromPoint(...point))) throw new Error(`${all} is covered`);
        return point;
      };
      await tab.mouse.click(...(await eventually(() => tab.evaluate(aim, selector, words))));
    },
    /** Presses a key until the part that `selector` names holds `words`. */
    async stepUntil(key, selector, words) {
      for (let left = 300; left > 0; left--) {
        if ((await text(selector)).includes(words)) return;
        await tab.keyboard.press(key);
      }
      throw new Error(`${selector} never showed ${words}`);
    },
    /** The text of an element in a pane's drawn page. */
    drawn: (pane, selector) =>
      tab.$eval(`.${pane} iframe`, (frame, own) => frame.contentDocument.querySelector(own)?.textContent, selector),
    /** Nothing sticks out sideways, and axe-core finds nothing serious. */
    async assertUsable() {
      assert.ok(
        (await tab.evaluate('document.documentElement.scrollWidth')) <= tab.viewport().width,
        'the page is too wide',
      );
      if (!(await tab.evaluate('"axe" in window'))) await tab.evaluate(`${axe.source};0`);
      // The frames hold the user's page.
      const findSerious = async () =>
        (await window.axe.run({ iframes: false, resultTypes: ['violations'] })).violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
      assert.deepEqual(await tab.evaluate(findSerious), []);
    },
  });
}

/** A new tab for each test would take longer than most tests do. */
async function startVisitor(name) {
  const [browser, errors] = [await launch(name), []];
  const downloadPath = fs.mkdtempSync(path.join(SCRATCH, 'downloads-'));
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'allow', downloadPath } });
  return { browser, context, errors, downloadPath, tab: await openTab(context, WIDTHS[0], errors) };
}

/**
 * Calls `declare` once for each browser, with a function that declares a test. Each test runs at each width, with
 * nothing stored, and fails if its page throws.
 */
export function inEachBrowser(declare) {
  for (const name of BROWSERS) {
    describe(name, () => {
      let visitor;
      after(async () => (await visitor)?.browser.close());
      declare((title, body, widths = WIDTHS) => {
        for (const width of widths) {
          test(`${title} (${width} px)`, async () => {
            const { context, errors, downloadPath, tab } = await (visitor ??= startVisitor(name));
            await tab.resize(width);
            try {
              await body(tab, downloadPath);
              assert.deepEqual(errors, []);
            } finally {
              for (const other of await context.pages()) if (other !== tab) await other.close();
              await tab.bringToFront();
              await tab.evaluate(
                "location.protocol === 'http:' && (localStorage.clear(), history.replaceState(null, ''))",
              );
              errors.length = 0;
            }
          });
        }
      });
    });
  }
}
