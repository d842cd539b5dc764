'use strict';
// One frame, for the page and all its iframes: https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering

const { requestFrame } = require('../rendering.native');
const { paint } = require('../style/layout.native');
const { page, windowsInOrder } = require('../tree/page.js');

/**
 * @typedef {'hover' | 'clock' | 'resize' | 'scroll' | 'media' | 'animations' | 'fullscreen' | 'callbacks'
 *   | 'style' | 'sizes' | 'focus' | 'starts' | 'intersections' | 'painted'} RenderingStep
 * @typedef {{ [step in RenderingStep]?: Map<() => void, boolean> }} RenderingSteps What each step has to do, and whether in every frame.
 */

function updateRendering() {
  // Nothing is drawn until the style sheets in the markup have come, nor while a view transition updates the page.
  const windows = windowsInOrder().filter((each) => each.blockingSheets === 0 && !each.isRenderingSuppressed);
  /** @param {RenderingStep} step */
  const inEach = (step) => {
    for (let i = 0; i < windows.length; i++) run(windows[i], step);
  };

  inEach('hover');
  // Chromium settles the promises of animations before any event of the frame.
  inEach('clock');
  inEach('resize');
  inEach('scroll');
  inEach('media');
  inEach('animations');
  inEach('fullscreen');
  inEach('callbacks');
  inEach('style');
  inEach('sizes');
  inEach('focus');
  inEach('starts');
  inEach('intersections');
  paint();
  inEach('painted');
}

/**
 * @param {import('../tree/page.js').Page} window
 * @param {RenderingStep} step An action that is added while the step runs waits for the next frame.
 */
function run(window, step) {
  const actions = window.renderingSteps[step];
  if (!actions?.size || window.isClosed) return;
  for (const [action, repeats] of Array.from(actions)) {
    if (!repeats) actions.delete(action);
    action();
  }
}

/**
 * Has `action` run in each frame from now on. That asks for no frame.
 * @param {RenderingStep} step
 * @param {() => void} action
 */
function inEachFrame(step, action) {
  (page.renderingSteps[step] ??= new Map()).set(action, true);
}

/**
 * Has `action` run once, when a frame next comes to `step`.
 * @param {RenderingStep} step
 * @param {() => void} action
 */
function atNextFrame(step, action) {
  (page.renderingSteps[step] ??= new Map()).set(action, false);
  if (!page.isClosed) requestFrame();
}

module.exports = { inEachFrame, atNextFrame, requestFrame, updateRendering };
