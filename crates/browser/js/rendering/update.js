'use strict';
// One frame: https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering

const { requestFrame } = require('../rendering.native');

/**
 * @typedef {'clock' | 'autofocus' | 'resize' | 'scroll' | 'media' | 'animations' | 'fullscreen' | 'callbacks'
 *   | 'sizes' | 'intersections' | 'painted'} Step
 */

/** @type {{ [step in Step]?: Map<() => void, boolean> }} What each step has to do, and whether in every frame. */
const work = {};

function updateRendering() {
  // Chromium settles the promises of animations before any event of the frame.
  run('clock');
  run('autofocus');
  run('resize');
  run('scroll');
  run('media');
  run('animations');
  run('fullscreen');
  run('callbacks');
  run('sizes');
  run('intersections');
  run('painted');
}

/** @param {Step} step What is added to it meanwhile waits for the next frame. */
function run(step) {
  const actions = work[step];
  if (!actions?.size) return;
  for (const [action, repeats] of Array.from(actions)) {
    if (!repeats) actions.delete(action);
    action();
  }
}

/**
 * Has `action` run in each frame from now on. That asks for no frame.
 * @param {Step} step
 * @param {() => void} action
 */
function addStep(step, action) {
  (work[step] ??= new Map()).set(action, true);
}

/**
 * Has `action` run once, when a frame next comes to `step`.
 * @param {Step} step
 * @param {() => void} action
 */
function atNextFrame(step, action) {
  (work[step] ??= new Map()).set(action, false);
  requestFrame();
}

module.exports = { addStep, atNextFrame, requestFrame, updateRendering };
