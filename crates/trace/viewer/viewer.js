// One run, with all its panels at one event.

import { causesPanel } from 'viewer/causes.js';
import { consolePanel } from 'viewer/console.js';
import { controlsPanel } from 'viewer/controls.js';
import { cyclePanel } from 'viewer/cycle.js';
import { make } from 'viewer/elements.js';
import { findingsPanel } from 'viewer/findings.js';
import { pagePanel } from 'viewer/page.js';
import { problemsPanel } from 'viewer/problems.js';
import { queuesPanel } from 'viewer/queues.js';
import { countUpTo } from 'viewer/run.js';
import { sourcePanel } from 'viewer/source.js';
import { stackPanel } from 'viewer/stack.js';
import { stopsOf } from 'viewer/stops.js';
import { timelinePanel } from 'viewer/timeline.js';

/** @import { Run } from './run.js' */
/** @import { StepUnit } from './stops.js' */
/** @import { Hooks } from './types.js' */
/** @typedef {ReturnType<typeof viewer>} Viewer */

/**
 * Keeps the focus within `element` while `redraw` replaces its parts. The keys would stop working otherwise.
 * @param {HTMLElement} element @param {() => void} redraw
 */
function keepingFocus(element, redraw) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && element.contains(focused);
  redraw();
  if (!hadFocus || focused.isConnected) return;
  const twin = element.querySelector(`[data-key="${focused.dataset.key}"]`);
  (twin instanceof HTMLElement ? twin : element).focus({ preventScroll: true });
}

/**
 * `element` must be in the document before the first `goTo`.
 * @param {Run} run @param {string} title @param {Hooks} [hooks]
 */
export function viewer(run, title, hooks = {}) {
  let [at, limit, skipped, showsBuiltins] = [0, run.length, 0, false];
  let stops = stopsOf(run, showsBuiltins);

  /** @param {number} chosen */
  function choose(chosen) {
    const [agent, time, job] = [run.agent(at), run.times[at], run.running[at]];
    const view = { at, agent, time, job, chosen, showsBuiltins, limit, skipped };
    keepingFocus(element, () => panels.forEach((panel) => panel.show(view)));
  }

  /** Goes to the last stop at or before `event`. The limit is a stop too. @param {number} event */
  function goTo(event, skippedOnTheWay = 0) {
    skipped = skippedOnTheWay;
    at = event >= limit ? limit : stops.statement[Math.max(countUpTo(stops.statement, event) - 1, 0)];
    choose(run.running[at]);
    if (at === limit && limit < run.length) hooks.onLimit?.();
  }

  /** False at either end, and at the limit. @param {StepUnit} unit @param {number} direction */
  function step(unit, direction) {
    const list = stops[unit];
    const next = list[direction > 0 ? countUpTo(list, at) : countUpTo(list, at - 1) - 1];
    if (next === undefined) return false;
    const passed = countUpTo(stops.statement, Math.min(next, limit) - 1) - countUpTo(stops.statement, at);
    goTo(next, unit === 'play' ? skipped + Math.max(passed, 0) : 0);
    return at < limit;
  }

  function toggleBuiltins() {
    stops = stopsOf(run, (showsBuiltins = !showsBuiltins));
    goTo(at);
  }

  /** Nothing after `event` is shown until the limit is moved. @param {number} event */
  function setLimit(event) {
    limit = event;
    at = Math.min(at, limit);
    choose(run.running[at]);
  }

  const actions = { goTo, choose };
  const controls = controlsPanel(run, { step, goTo, toggleBuiltins }, title);
  const [above, below] = [[controls, problemsPanel(run, actions)], [timelinePanel(run, actions)]];
  // Findings are likely to explain a problem, so they go next to it.
  (run.data.problems.length > 0 ? above : below).push(findingsPanel(run, actions));
  above.push(cyclePanel(run));
  const page = pagePanel(run, hooks);
  const middle = [sourcePanel(run), ...(page ? [page] : []), stackPanel(run), queuesPanel(run, actions)];
  middle.push(consolePanel(run, actions), causesPanel(run, actions));
  const panels = [...above, ...middle, ...below];
  const [first, grid, last] = [above, middle, below].map((group) => group.map((panel) => panel.element));
  const parts = [...first, make(page ? 'div.panels.with-page' : 'div.panels', {}, ...grid), ...last];
  const element = make('div.viewer', { tabIndex: -1, onkeydown: controls.onKey }, ...parts);
  return { element, run, goTo, setLimit, onKey: controls.onKey };
}
