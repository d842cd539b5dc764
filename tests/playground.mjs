// What a visitor does in the playground.
import assert from 'node:assert/strict';
import { eventually } from './browsers.mjs';

export const isSettled = (tab) => tab.waitForSelector('.result[aria-busy=false]');
export const code = (tab) => tab.evaluate("document.querySelector('.CodeMirror').CodeMirror.getValue()");
export const steps = (tab) => tab.texts('.input-steps span');

/** Opens the address that `everytick play` printed. */
export async function visit(tab, address) {
  await tab.goto(`${address}`);
  await isSettled(tab);
}

export async function choose(tab, title) {
  const find = (options, words) => options.find((option) => option.textContent.includes(words)).value;
  await tab.select('.programs', await eventually(() => tab.$$eval('.programs option', find, title)));
  await isSettled(tab);
}

/** Puts text in the place of all that the editor holds. */
export async function paste(tab, text) {
  await tab.hit('.CodeMirror');
  await tab.press('Control+a');
  await tab.$eval('.CodeMirror', ({ CodeMirror }, own) => CodeMirror.replaceSelection(own, 'end', 'paste'), text);
}

export async function run(tab, button = '.run') {
  await tab.hit(button);
  await isSettled(tab);
}

export async function runPasted(tab, text, button) {
  await paste(tab, text);
  await run(tab, button);
}

export async function type(tab, text) {
  await tab.hit('.CodeMirror');
  await tab.press('Control+End');
  await tab.keyboard.type(text);
  await eventually(async () => assert.ok((await code(tab)).endsWith(text)));
}

/** What the whole run prints. */
export async function output(tab) {
  await tab.$eval('.viewer', (viewer) => viewer.focus());
  await tab.press('End');
  return tab.texts('.output');
}
