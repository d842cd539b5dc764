'use strict';
// What a page waits for: its style sheets before a script, and all its resources before `load`.

const { queueTask } = require('../tasks.native');
const { page } = require('../tree/page.js');

let delays = 0;
/** @type {((isDirect: boolean) => void) | null} */
let onNoDelays = null;
/** @type {(() => void)[]} */
const waitingForSheets = [];

/** @returns {(isDirect?: boolean) => void} ends the delay, once. If `isDirect`, the page may load within the call. */
function delayLoad() {
  let isOver = false;
  delays++;
  return (isDirect = false) => {
    if (isOver) return;
    isOver = true;
    const callback = --delays === 0 && onNoDelays;
    if (!callback) return;
    onNoDelays = null;
    callback(isDirect);
  };
}

/** @param {(isDirect: boolean) => void} callback @returns {boolean} false if there is nothing to wait for */
function awaitDelays(callback) {
  onNoDelays = delays > 0 ? callback : null;
  return delays > 0;
}

/** @returns {() => void} ends the block */
function blockScripts() {
  page.blockingSheets++;
  return () => {
    if (--page.blockingSheets > 0) return;
    if (Object.keys(page.renderingSteps).length > 0) require('../rendering.native').requestFrame();
    for (const callback of waitingForSheets.splice(0)) queueTask('parser', callback);
  };
}

/** @param {() => void} callback Called at once if no style sheet is blocking scripts. */
function afterSheets(callback) {
  if (page.blockingSheets > 0) waitingForSheets.push(callback);
  else callback();
}

module.exports = { afterSheets, awaitDelays, blockScripts, delayLoad };
