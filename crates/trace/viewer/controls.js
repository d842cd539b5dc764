// The buttons and keys that move through a run.

import { make, milliseconds } from 'viewer/elements.js';

/** @import { Run, Stride } from './run.js' */
/** @import { Panel } from './types.js' */
/** @typedef {{ step(stride: Stride, direction: number): boolean, goTo(event: number): void, toggleBuiltins(): void }} Mover */

/** Steps a second. */
const SPEEDS = [1, 2, 5, 20];

function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

/** @param {Run} run @param {Mover} mover @param {string} title @returns {Panel & { onKey(event: KeyboardEvent): void }} */
export function controlsPanel(run, mover, title) {
  let [timer, isAtEnd] = [0, false];
  const options = SPEEDS.map((value) => make('option', { value, selected: value === 2 }, `${value}/s`));
  const speed = /** @type {HTMLSelectElement} */ (make('select', { 'aria-label': 'Steps a second' }, ...options));

  /** @param {boolean} plays */
  function setPlaying(plays) {
    clearTimeout(timer);
    timer = plays
      ? setTimeout(() => setPlaying(play.isConnected && mover.step('statement', 1)), 1000 / Number(speed.value))
      : 0;
    play.textContent = plays ? 'Pause' : 'Play';
  }
  function togglePlaying() {
    if (isAtEnd) mover.goTo(0);
    setPlaying(!timer);
  }
  /** @param {Stride} stride @param {number} direction */
  const stepper = (stride, direction) => () => {
    setPlaying(false);
    mover.step(stride, direction);
  };
  /** @param {string} text @param {string} hint @param {() => void} onclick */
  const button = (text, hint, onclick) => make('button', { title: hint, 'aria-label': hint, onclick }, text);
  /** @param {Stride} stride @param {string} back @param {string} forward */
  const pair = (stride, back, forward) =>
    make(
      'span.pair',
      {},
      button('‹', `Previous ${stride} (${back})`, stepper(stride, -1)),
      make('span', {}, stride),
      button('›', `Next ${stride} (${forward})`, stepper(stride, 1)),
    );

  const play = make('button.play', { title: 'Play or pause (P)', onclick: togglePlaying }, 'Play');
  const builtins = make('input', { type: 'checkbox', onchange: mover.toggleBuiltins });
  const clock = make('span.clock');
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: stepper('statement', -1),
    ArrowRight: stepper('statement', 1),
    ArrowUp: stepper('job', -1),
    ArrowDown: stepper('job', 1),
    PageUp: stepper('turn', -1),
    PageDown: stepper('turn', 1),
    Home: () => mover.goTo(0),
    End: () => mover.goTo(run.length),
    p: togglePlaying,
    ' ': togglePlaying,
    b: () => builtins.click(),
    t: toggleTheme,
  };
  const element = make(
    'header',
    {},
    make('h1', { title }, title),
    play,
    speed,
    pair('statement', '←', '→'),
    pair('job', '↑', '↓'),
    pair('turn', 'Page Up', 'Page Down'),
    clock,
    make('label.detail', { title: 'Also the jobs of packages and built-in modules (B)' }, builtins, 'all jobs'),
    button('◐', 'Light or dark (T)', toggleTheme),
  );
  return {
    element,
    show({ at, time }) {
      isAtEnd = at === run.length;
      clock.textContent = `${run.turns[at] > 0 ? `turn ${run.turns[at].toLocaleString('en')} · ` : ''}${milliseconds(time)}`;
    },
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
