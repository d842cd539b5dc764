// The buttons and keys that move through a run.

import { make } from 'viewer/elements.js';

/** @import { Run } from './run.js' */
/** @import { StepUnit } from './stops.js' */
/** @import { Panel } from './types.js' */
/** @typedef {{ step(unit: StepUnit, direction: number): boolean, goTo(event: number): void, toggleBuiltins(): void }} Navigation */

/** Steps a second. */
const SPEEDS = [1, 2, 5, 20];

function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

/** @param {Run} run @param {Navigation} navigation @param {string} title @returns {Panel & { onKey(event: KeyboardEvent): void }} */
export function controlsPanel(run, navigation, title) {
  let [timer, isAtEnd] = [0, false];
  const options = SPEEDS.map((value) => make('option', { value, selected: value === 2 }, `${value}/s`));
  const speed = /** @type {HTMLSelectElement} */ (make('select', { 'aria-label': 'Steps a second' }, ...options));

  /** @param {boolean} plays */
  function setPlaying(plays) {
    clearTimeout(timer);
    timer = plays ? setTimeout(playOn, 1000 / Number(speed.value)) : 0;
    play.textContent = plays ? 'Pause' : 'Play';
  }
  const playOn = () => setPlaying(play.isConnected && navigation.step('play', 1));
  function togglePlaying() {
    if (isAtEnd) navigation.goTo(0);
    setPlaying(!timer);
  }
  /** @param {StepUnit} unit @param {number} direction */
  const stepper = (unit, direction) => () => {
    setPlaying(false);
    navigation.step(unit, direction);
  };
  /** @param {string} text @param {string} hint @param {() => void} onclick */
  const button = (text, hint, onclick) => make('button', { title: hint, 'aria-label': hint, onclick }, text);
  /** @param {StepUnit} unit @param {string} back @param {string} forward */
  const pair = (unit, back, forward) =>
    make(
      'span.pair',
      {},
      button('‹', `Previous ${unit} (${back})`, stepper(unit, -1)),
      make('span', {}, unit),
      button('›', `Next ${unit} (${forward})`, stepper(unit, 1)),
    );

  const play = make('button.play', { title: 'Play or pause (P)', onclick: togglePlaying }, 'Play');
  const builtins = make('input', { type: 'checkbox', onchange: navigation.toggleBuiltins });
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: stepper('statement', -1),
    ArrowRight: stepper('statement', 1),
    ArrowUp: stepper('job', -1),
    ArrowDown: stepper('job', 1),
    PageUp: stepper('turn', -1),
    PageDown: stepper('turn', 1),
    Home: () => navigation.goTo(0),
    End: () => navigation.goTo(run.length),
    p: togglePlaying,
    ' ': togglePlaying,
    b: () => builtins.click(),
    t: toggleTheme,
  };
  const element = make(
    'header',
    {},
    make('h1', { title }, title),
    make('span.moves', {}, play, speed),
    make(
      'span.moves.pairs',
      {},
      pair('statement', '←', '→'),
      pair('job', '↑', '↓'),
      pair('turn', 'Page Up', 'Page Down'),
    ),
    make(
      'span.settings',
      {},
      make('label.detail', { title: 'Also the jobs of packages and built-in modules (B)' }, builtins, 'all jobs'),
      button('◐', 'Light or dark (T)', toggleTheme),
    ),
  );
  return {
    element,
    show: ({ at }) => void (isAtEnd = at === run.length),
    onKey(event) {
      const isTaken =
        event.target instanceof Element &&
        event.target.matches(event.key === ' ' ? 'button, input, select, textarea' : 'select, textarea');
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      keys[event.key]();
    },
  };
}
