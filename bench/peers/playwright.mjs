// Plays a scenario that names its app in Chromium, as a test of Playwright would, and prints the page's last text.
//
//   node playwright.mjs SCENARIO RUNS
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const [file, runs] = process.argv.slice(2);
const { app, url = '/', input = [], responses = {} } = JSON.parse(fs.readFileSync(file, 'utf8'));
const root = path.resolve(path.dirname(file), app);
const ORIGIN = 'http://localhost';

/** The longest keys come first. */
const routes = Object.entries(responses)
  .toSorted(([a], [b]) => b.length - a.length)
  .map(([key, answers]) => {
    const [address, method] = key.split(' ').reverse();
    const pattern = RegExp.escape(address.startsWith('/') ? ORIGIN + address : address).replace(/(\\\*)+/g, '.*');
    return { method, pattern: new RegExp(`^${pattern}(\\?.*)?$`), answers: [answers].flat() };
  });

/** @param {import('playwright-core').Route} route @param {Map<object, number>} counts */
function answer(route, counts) {
  const request = route.request();
  const found = routes.find(
    ({ method, pattern }) => (!method || method === request.method()) && pattern.test(request.url()),
  );
  if (found) {
    counts.set(found, (counts.get(found) ?? 0) + 1);
    const { status, headers, body, chunks = [] } = found.answers[(counts.get(found) ?? 0) - 1] ?? found.answers.at(-1);
    const content = typeof body === 'object' ? { json: body } : { body: body ?? chunks.join('') };
    return route.fulfill({ status, headers: { 'access-control-allow-origin': '*', ...headers }, ...content });
  }
  const own = path.join(root, new URL(request.url()).pathname);
  const pages = request.isNavigationRequest() ? [`${own}/index.html`, `${own}.html`, `${root}/index.html`] : [];
  const served = [own, ...pages].find((each) => fs.existsSync(each) && fs.statSync(each).isFile());
  return route.fulfill(served && request.url().startsWith(ORIGIN) ? { path: served } : { status: 404 });
}

/** @param {any} scope @param {any} locator @returns {import('playwright-core').Locator} */
function locate(scope, locator) {
  if (typeof locator === 'string') return scope.locator(locator);
  const { role, name, label, text, placeholder, css, hasText, exact, within, nth } = locator;
  const parent = within ? locate(scope, within) : scope;
  let found = css && parent.locator(css);
  if (role) found = parent.getByRole(role, { name, exact });
  if (label) found = parent.getByLabel(label, { exact });
  if (text) found = parent.getByText(text, { exact });
  if (placeholder) found = parent.getByPlaceholder(placeholder, { exact });
  if (hasText) found = found.filter({ hasText });
  return nth === undefined ? found : found.nth(nth);
}

/** @param {import('playwright-core').Page} page @param {any} step */
async function perform(page, step) {
  const target = (/** @type {any} */ locator) => locate(page, locator).first();
  if (step.wait) await page.waitForTimeout(step.wait);
  if (step.click) await target(step.click).click();
  else if (step.doubleClick) await target(step.doubleClick).dblclick();
  else if (step.hover) await target(step.hover).hover();
  else if (step.focus) await target(step.focus).focus();
  else if (step.fill) await target(step.fill).fill(step.value);
  else if (step.type) await page.keyboard.type(step.type);
  else if (step.press) await page.keyboard.press(step.press);
  else if (step.reload) await page.reload();
  else if (step.back) await page.goBack();
  else if (step.waitFor) await target(step.waitFor).waitFor();
  else throw new Error(`This peer does not know the step ${JSON.stringify(step)}`);
}

/** It runs in the page. @param {any} node @returns {string} */
function textOf(node) {
  if (node.nodeType !== 1) return node.nodeType === 3 ? node.data : '';
  if (node.matches('script, style, noscript, template')) return '';
  const assigned = node.assignedNodes?.() ?? [];
  return Array.from(assigned.length > 0 ? assigned : (node.shadowRoot ?? node).childNodes, textOf).join('');
}

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
// Without a zygote, the browser waits for its own processes, and their time counts.
const browser = await chromium.launch({
  executablePath,
  args: ['--no-zygote', '--host-resolver-rules=MAP * ~NOTFOUND'],
});
for (let run = 1; run <= +runs; run++) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 } });
  const [page, counts] = [await context.newPage(), new Map()];
  page.on('dialog', (dialog) => dialog.accept());
  await page.route('**', (route) => answer(route, counts));
  await page.goto(ORIGIN + url);
  for (const step of input) await perform(page, step);
  await page.waitForLoadState('networkidle');
  if (run === +runs) await page.waitForTimeout(1000);
  const text = await page.locator('body').evaluate(textOf);
  if (run === +runs) console.log(text);
  await context.close();
}
await browser.close();
