'use strict';
// https://w3c.github.io/resource-timing/ and https://w3c.github.io/navigation-timing/
// The model has no name lookups or connections, so those steps take no time.

const { Event, fire } = require('#web/events.js');
const host = require('#web/host.js');
const { PerformanceEntry, performance, watchers } = require('#web/performance.js');
const { timeOrigin } = require('#web/runtime.native');
const { defineInterface } = require('#web/webidl.js');
const { USUAL_BUFFER_SIZE, timings } = require('../base/timings.js');
const { queueTask } = require('../tasks.native');

/** What the standard adds to a body's size for its headers. */
const HEADER_BYTES = 300;
const BEFORE_REQUEST = [
  'fetchStart',
  'domainLookupStart',
  'domainLookupEnd',
  'connectStart',
  'connectEnd',
  'requestStart',
];
const NEVER = ['redirectStart', 'redirectEnd', 'secureConnectionStart'];
const PAGE_STEPS = `unloadEventStart unloadEventEnd domInteractive domContentLoadedEventStart domContentLoadedEventEnd
  domComplete loadEventStart loadEventEnd`.split(/\s+/);

/** @param {string[]} names @param {number} time */
const allAt = (names, time) => Object.fromEntries(names.map((name) => [name, time]));

class PerformanceResourceTiming extends PerformanceEntry {
  /** @param {import('../base/timings.js').Timing} timing */
  constructor({ url, initiatorType, start, end, status, size }, entryType = 'resource') {
    super(url, entryType, start, end - start, undefined);
    delete this.detail;
    Object.assign(this, {
      initiatorType,
      deliveryType: '',
      nextHopProtocol: status ? 'http/1.1' : '',
      ...allAt(['workerStart', ...NEVER], 0),
      ...allAt(BEFORE_REQUEST, start),
      ...allAt(['responseStart', 'finalResponseHeadersStart', 'responseEnd'], end),
      transferSize: status ? HEADER_BYTES + size : 0,
      encodedBodySize: size,
      decodedBodySize: size,
      responseStatus: status,
      serverTiming: Object.freeze([]),
    });
  }
}

class PerformanceNavigationTiming extends PerformanceResourceTiming {}

/** @param {string} name Of an attribute of `performance.timing`. @returns {number | undefined} nothing if it has not come */
function timeOfStep(name) {
  if (name === 'navigationStart' || BEFORE_REQUEST.includes(name)) return 0;
  return timings.page[name === 'responseStart' || name === 'responseEnd' ? 'domLoading' : name];
}

/** Defines attributes that follow the loading of the page. @param {object} object @param {Record<string, () => unknown>} getters */
function defineLive(object, getters) {
  for (const [name, get] of Object.entries(getters)) Object.defineProperty(object, name, { get, enumerable: true });
  return object;
}

const page = () => require('../tree/page.js').page;

/** @type {InstanceType<typeof PerformanceEntry> | undefined} */
let navigationEntry;

function navigation() {
  if (navigationEntry) return navigationEntry;
  const timing = {
    url: page().url,
    initiatorType: 'navigation',
    start: 0,
    end: timings.page.domLoading ?? 0,
    status: 200,
    size: 0,
  };
  navigationEntry = new PerformanceNavigationTiming(timing, 'navigation');
  const getters = Object.fromEntries(PAGE_STEPS.map((name) => [name, () => timeOfStep(name) ?? 0]));
  defineLive(navigationEntry, { ...getters, duration: getters.loadEventEnd });
  return Object.assign(navigationEntry, { type: timings.type, redirectCount: 0, activationStart: 0 });
}

/** @type {PerformanceResourceTiming[]} */
let buffer = [];
/** @type {PerformanceResourceTiming[]} Those that wait for the program to make room in the buffer. */
const overflow = [];
let bufferSize = USUAL_BUFFER_SIZE;
let dropped = 0;
let hasAnnouncedPage = 'loadEventEnd' in timings.page;

function fireBufferFull() {
  if (buffer.length >= bufferSize) fire(performance, new Event('resourcetimingbufferfull'));
  buffer.push(...overflow.splice(0, Math.max(0, bufferSize - buffer.length)));
  dropped += overflow.splice(0).length;
}

function takeTimings() {
  for (const timing of timings.resources.splice(0)) {
    const entry = new PerformanceResourceTiming(timing);
    if (buffer.length < bufferSize && overflow.length === 0) buffer.push(entry);
    else if (overflow.push(entry) === 1) queueTask('performance-timeline', fireBufferFull);
    for (const watch of watchers) watch(entry);
  }
  if (hasAnnouncedPage || !('loadEventEnd' in timings.page)) return;
  hasAnnouncedPage = true;
  for (const watch of watchers) watch(navigation());
}

class PerformanceTiming {
  toJSON() {
    return { ...this };
  }
}

class PerformanceNavigation {
  type = ['navigate', 'reload', 'back_forward'].indexOf(timings.type);
  redirectCount = 0;

  toJSON() {
    return { ...this };
  }
}

/** @param {string} name @returns {[string, () => number]} */
const dateOfStep = (name) => [name, () => Math.floor((timeOfStep(name) ?? -timeOrigin()) + timeOrigin())];
const STEPS = [
  'navigationStart',
  ...BEFORE_REQUEST,
  ...NEVER,
  'responseStart',
  'responseEnd',
  'domLoading',
  ...PAGE_STEPS,
];

[PerformanceResourceTiming, PerformanceNavigationTiming, PerformanceTiming].forEach((Class) => defineInterface(Class));
defineInterface(PerformanceNavigation, {
  constants: { TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2, TYPE_RESERVED: 255 },
});
takeTimings();
timings.onLoaded = takeTimings;

module.exports = {
  PerformanceNavigation,
  PerformanceNavigationTiming,
  PerformanceResourceTiming,
  PerformanceTiming,
  droppedEntries: () => dropped,
  entries: () => (host.hasDocument ? [navigation(), ...buffer] : buffer),
  timeOfStep,
  // The members of `performance`:
  timing: defineLive(new PerformanceTiming(), Object.fromEntries(STEPS.map(dateOfStep))),
  navigation: new PerformanceNavigation(),
  clearResourceTimings: () => void (buffer = []),
  /** @param {number} size */
  setResourceTimingBufferSize: (size) => void (bufferSize = size >>> 0),
};
