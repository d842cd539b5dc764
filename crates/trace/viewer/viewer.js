// One run, with all its panels at one event.

import { causesPanel } from 'viewer/causes.js';
import { consolePanel } from 'viewer/console.js';
import { controlsPanel } from 'viewer/controls.js';
import { cyclePanel } from 'viewer/cycle.js';
import { make } from 'viewer/elements.js';
import { findingsPanel } from 'viewer/findings.js';
import { pagePanel } from 'viewer/page.js';
import { queuesPanel } from 'viewer/queues.js';
import { countUpTo } from 'viewer/run.js';
import { sourcePanel } from 'viewer/source.js';
import { stackPanel } from 'viewer/stack.js';
import { timelinePanel } from 'viewer/timeline.js';

/** @import { Run, StepUnit } from './run.js' */

/** `element` must be in the document before the first `goTo`. @param {Run} run @param {string} title */
export function viewer(run, title) {
  let [at, showsBuiltins] = [0, false];
  let stops = run.stops(showsBuiltins);

  /** @param {number} chosen */
  function choose(chosen) {
    const view = { at, agent: run.agent(at), time: run.times[at], job: run.running[at], chosen, showsBuiltins };
    for (const panel of panels) panel.show(view);
  }

  /** Goes to the last stop at or before `event`. @param {number} event */
  function goTo(event) {
    at = stops.statement[Math.max(countUpTo(stops.statement, event) - 1, 0)];
    choose(run.running[at]);
  }

  /** False at either end. @param {StepUnit} unit @param {number} direction */
  function step(unit, direction) {
    const next = stops[unit][direction > 0 ? countUpTo(stops[unit], at) : countUpTo(stops[unit], at - 1) - 1];
    if (next !== undefined) goTo(next);
    return next !== undefined;
  }

  function toggleBuiltins() {
    stops = run.stops((showsBuiltins = !showsBuiltins));
    goTo(at);
  }

  const actions = { goTo, choose };
  const controls = controlsPanel(run, { step, goTo, toggleBuiltins }, title);
  const [cycle, timeline] = [cyclePanel(run), timelinePanel(run, actions)];
  const columns = {
    program: [sourcePanel(run), ...(run.data.isPage ? [pagePanel(run)] : [])],
    machine: [stackPanel(run), queuesPanel(run, actions)],
    results: [consolePanel(run, actions), causesPanel(run, actions), findingsPanel(run, actions)],
  };
  const panels = [controls, cycle, timeline, ...Object.values(columns).flat()];
  const main = Object.entries(columns).map(([name, column]) =>
    make(`div.column.${name}`, {}, ...column.map((panel) => panel.element)),
  );
  const parts = [controls.element, cycle.element, make('div.columns', {}, ...main), timeline.element];
  const element = make('div.viewer', { tabIndex: -1, onkeydown: controls.onKey }, ...parts);
  // A button that is drawn anew loses the focus, and the keyboard shortcuts would stop working.
  element.addEventListener('click', () => document.activeElement === document.body && element.focus());
  return { element, goTo };
}
