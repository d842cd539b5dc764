// A page's scenario: a chip for each step of input, and the JSON that they stand for.

import { make } from 'viewer/elements.js';

/** @import { Run } from 'viewer/run.js' */
/** @typedef {{ wait?: number, after?: string } & Record<string, unknown>} Step */
/** @typedef {{ input: Step[] } & Record<string, unknown>} Scenario */

/** The waits of steps that state none, as in `browser/src/input.rs`. */
const [FIRST_WAIT, LATER_WAIT] = [20, 1];

/** A response's numbers must stay exactly as written. @type {any} */
const keepingDigits = (/** @type {string} */ _, /** @type {unknown} */ value, { source = `${value}` } = {}) =>
  typeof value === 'number' && source !== `${value}` ? Reflect.get(JSON, 'rawJSON')(source) : value;

/** Nothing if it is malformed. A run then says how. @param {string} text @returns {Scenario | undefined} */
function parse(text) {
  try {
    const { input = [], ...rest } = JSON.parse(text.trim() || '{}', keepingDigits);
    return input.every((/** @type {unknown} */ step) => step instanceof Object) ? { input, ...rest } : undefined;
  } catch {
    return undefined;
  }
}

/** With a line for each step. @param {Scenario} scenario */
function format({ input, ...rest }) {
  const steps = `"input": [\n${input.map((step) => `  ${JSON.stringify(step)}`).join(',\n')}\n]`;
  const others = Object.entries(rest).map(([name, value]) => `${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  const fields = input.length > 0 ? [steps, ...others] : others;
  return fields.length > 0 ? `{${fields.join(',\n')}}` : '';
}

/** @param {Step} step @param {number} index */
const waitOf = ({ wait, after }, index) => wait ?? (index === 0 && after === undefined ? FIRST_WAIT : LATER_WAIT);

/**
 * Adds a click just after an event of a run, and keeps each other step at its time.
 * @param {string} text The scenario of that run. @param {string} selector @param {Run} run @param {number} at
 */
export function withClick(text, selector, run, at) {
  const scenario = parse(text) ?? { input: [] };
  /** For each step, the milliseconds at which its parts arrived. @type {number[][]} */
  const arrivals = scenario.input.map(() => []);
  for (const [job, step] of run.data.input) {
    if (run.field(job, 'ready') >= 0) arrivals[step].push(Math.floor(run.field(job, 'readyAt') / 1000));
  }
  const loaded = Math.floor(Math.max(run.data.loadedAt, 0) / 1000);
  const time = Math.max(Math.floor(run.times[at] / 1000) + 1, loaded);
  const index = arrivals.findLastIndex(([first]) => first < time) + 1;
  const [previous, next, nextAt] = [arrivals[index - 1]?.at(-1) ?? loaded, scenario.input[index], arrivals[index]?.[0]];
  if (nextAt !== undefined) next.wait = Math.min(waitOf(next, index), nextAt - time);
  scenario.input.splice(index, 0, { click: selector, wait: Math.max(time - previous, 0) });
  return { text: format(scenario), step: index };
}

/** The next step keeps its time, if waits alone decide that. @param {Scenario} scenario @param {number} index */
function withoutStep(scenario, index) {
  const [[step], next] = [scenario.input.splice(index, 1), scenario.input[index]];
  if (next && next.after === undefined) next.wait = waitOf(step, index) + waitOf(next, index + 1);
  return format(scenario);
}

/** As in `click #go, 100 ms after load`. @param {Step} step @param {number} index */
function describe(step, index) {
  const actions = Object.entries(step).filter(([name]) => name !== 'wait' && name !== 'after');
  const start = step.after === undefined ? (index === 0 ? 'after load' : 'later') : `after “${step.after}”`;
  return `${actions
    .flat()
    .map((part) => (part instanceof Object && !Array.isArray(part) ? JSON.stringify(part) : part))
    .join(' ')}, ${waitOf(step, index)} ms ${start}`;
}

/** @param {() => void} onEdit @param {() => void} onRemove */
export function scenarioPanel(onEdit, onRemove) {
  const placeholder = '{"input": [{"click": "#go", "wait": 100}]}';
  const oninput = () => (drawSteps(), onEdit());
  const json = /** @type {HTMLTextAreaElement} */ (
    make('textarea', { 'aria-label': 'Scenario', placeholder, spellcheck: false, rows: 5, oninput })
  );
  const [steps, fault] = [make('ol.input-steps'), make('div.fault.fails')];
  const details = /** @type {HTMLDetailsElement} */ (
    make('details', {}, make('summary', {}, 'Scenario as JSON'), json)
  );
  const hint = make('p.detail', {}, 'Click the drawn page to add a click at the moment shown.');

  function drawSteps() {
    const scenario = parse(json.value);
    fault.hidden = true;
    /** @param {Step} step @param {number} index */
    const chip = (step, index) => {
      const onclick = () => (scenario && open(withoutStep(scenario, index)), onRemove());
      const words = describe(step, index);
      return make('li', {}, make('span', {}, words), make('button', { 'aria-label': `Remove ${words}`, onclick }, '×'));
    };
    steps.replaceChildren(...(scenario?.input.map(chip) ?? []));
  }

  /** @param {string} text */
  function open(text) {
    json.value = text;
    drawSteps();
  }

  return {
    element: make('div.scenario', {}, steps, fault, hint, details),
    text: () => json.value,
    open,
    /** Shows the first of a run's problems that lies in the scenario, at its step. @param {string[]} problems */
    mark(problems) {
      drawSteps();
      const problem = problems.find((text) => /^(input step \d|the scenario \S+ is malformed)/i.test(text));
      if (problem === undefined) return;
      const chip = steps.children[Number(/^input step (\d+)/i.exec(problem)?.[1]) - 1];
      [fault.textContent, fault.hidden] = [problem, false];
      if (chip) chip.classList.add('fails');
      else details.open = true;
    },
  };
}
