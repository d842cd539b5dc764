'use strict';
// The undo history of this window's document, which its fields and its editing hosts share.

/**
 * @typedef {{ undo: () => void, redo: () => void }} Step
 * @typedef {object} Entry
 * @property {number} element The field or the editing host.
 * @property {Step[]} steps
 * @property {() => void} selectBefore
 * @property {() => void} selectAfter
 */

/** Chromium's limit. */
const MAX_ENTRIES = 1000;

/** @type {{ undo: Entry[], redo: Entry[] }} */
const stacks = { undo: [], redo: [] };
/** @type {Step[]} Those of the edit that is under way. */
let steps = [];
/** @type {string | null} What the selection was when the user last typed. More typing there joins that entry. */
let typingAt = null;

/** @param {Step} step Takes it, as part of the edit that is under way. */
function perform(step) {
  step.redo();
  steps.push(step);
}

/**
 * @param {{ element: number, saveSelection: () => () => void, describeSelection: () => string }} editor
 * @param {boolean} isTyping
 * @param {() => void} edit
 * @returns {boolean} whether it has changed anything
 */
function record({ element, saveSelection, describeSelection }, isTyping, edit) {
  const open = isTyping && typingAt === describeSelection() ? stacks.undo.at(-1) : undefined;
  const [outer, selectBefore] = [steps, saveSelection()];
  const own = (steps = /** @type {Step[]} */ ([]));
  try {
    edit();
  } finally {
    steps = outer;
  }
  if (own.length === 0) return false;
  if (open) Object.assign(open, { selectAfter: saveSelection() }).steps.push(...own);
  else stacks.undo.push({ element, steps: own, selectBefore, selectAfter: saveSelection() });
  if (stacks.undo.length > MAX_ENTRIES) stacks.undo.shift();
  stacks.redo = [];
  typingAt = isTyping ? describeSelection() : null;
  return true;
}

/** @param {'undo' | 'redo'} way @returns {number} the element that it would change, or 0 */
const nextInHistory = (way) => stacks[way].at(-1)?.element ?? 0;

/** @param {'undo' | 'redo'} way */
function traverse(way) {
  const entry = stacks[way].pop();
  if (!entry) return;
  typingAt = null;
  stacks[way === 'undo' ? 'redo' : 'undo'].push(entry);
  for (const step of way === 'undo' ? entry.steps.toReversed() : entry.steps) step[way]();
  (way === 'undo' ? entry.selectBefore : entry.selectAfter)();
}

module.exports = { nextInHistory, perform, record, traverse };
