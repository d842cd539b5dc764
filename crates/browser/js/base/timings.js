'use strict';
// When this window's page and resources have loaded. Entries are made of that only if the program asks for them.

const { peekNow } = require('#web/runtime.native');

/** @typedef {{ url: string, initiatorType: string, start: number, end: number, status: number, size: number }} Timing */

const timings = {
  /** @type {Record<string, number>} The steps of loading the page so far, by the names of Navigation Timing. */
  page: {},
  /** @type {'navigate' | 'reload' | 'back_forward'} What has led to the page. */
  type: 'navigate',
  /** @type {Timing[]} Those that have no entry yet. */
  resources: [],
  /** @type {(() => void) | undefined} Called when a resource or the page has loaded. */
  onLoaded: undefined,
};

/** The size that the buffer of resource entries has at first. */
const USUAL_BUFFER_SIZE = 250;

/** @param {string} name */
function noteStep(name) {
  timings.page[name] ??= peekNow();
  if (name === 'loadEventEnd') timings.onLoaded?.();
}

/**
 * @param {string} url
 * @param {string} initiatorType
 * @returns {(status: number, size: number) => void} to be called once the response has ended
 */
function timeResource(url, initiatorType) {
  const start = peekNow();
  return (status, size) => {
    if (!url.startsWith('http') || timings.resources.length >= USUAL_BUFFER_SIZE) return;
    timings.resources.push({ url, initiatorType, start, end: peekNow(), status, size });
    timings.onLoaded?.();
  };
}

module.exports = { USUAL_BUFFER_SIZE, noteStep, timeResource, timings };
