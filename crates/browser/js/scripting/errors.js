'use strict';
// Uncaught exceptions and unhandled rejections: first an event, and then, unless that is cancelled, the console.

const { ErrorEvent, PromiseRejectionEvent } = require('#web/event-types.js');
const { fire } = require('#web/events.js');
const { currentRealm, requireIn } = require('#web/realms.native');
const { collectRejections } = require('#web/rejections.js');
const { noteUnhandledRejection, printUncaught } = require('#web/runtime.native');
const { top } = require('../base/shared.js');
const { queueTask } = require('../tasks.native');

/** @import { Place } from '#web/runtime.native' */
/** @typedef {(description: string, place: Place | undefined, message: string) => void} OnUnhandled */

let isReporting = false;

/** @param {unknown} error @param {(error: unknown) => string} toText */
function textOrFallback(error, toText) {
  try {
    return toText(error);
  } catch {
    return 'exception';
  }
}

/** @param {unknown} error */
const describe = (error) =>
  typeof error === 'string' ? error : textOrFallback(error, require('#web/inspect.js').inspect);

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
 * @param {unknown} error
 * @param {Place | undefined} place
 * @param {OnUnhandled} [unhandled]
 */
function reportException(error, place, unhandled = printUncaught) {
  const message = `Uncaught ${textOrFallback(error, String)}`;
  if (fireAtGlobal(error, place, message)) unhandled(`Uncaught ${describe(error)}`, place, message);
}

/**
 * What a worker left unhandled goes to its Worker object, and from there to this scope, without the thrown value.
 * @param {object} worker
 * @param {{ description: string, place: Place | undefined, message: string }} error
 * @param {OnUnhandled} [unhandled]
 */
function reportWorkerError(worker, { description, place, message }, unhandled = printUncaught) {
  if (fireError(worker, null, place, message) && fireAtGlobal(null, place, message)) {
    unhandled(description, place, message);
  }
}

/** @param {string} message The window gets an `error` event, but the run does not fail. */
function reportNotice(message) {
  fireAtGlobal(null, undefined, message);
}

/**
 * Fires `error`, and returns true unless a listener cancelled it. An error in such a listener gets no event.
 * @param {unknown} error @param {Place | undefined} place @param {string} message
 */
function fireAtGlobal(error, place, message) {
  if (isReporting) return true;
  isReporting = true;
  const isUnhandled = fireError(globalThis, error, place, message);
  isReporting = false;
  return isUnhandled;
}

/** @param {object} target @param {unknown} error @param {Place | undefined} place @param {string} message */
function fireError(target, error, place, message) {
  const [filename, lineno, colno] = place ?? [];
  return fire(target, new ErrorEvent('error', { cancelable: true, error, message, filename, lineno, colno }));
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises @returns {void} */
function reportRejections() {
  // The tasks of a page that has been left are dropped.
  if (currentRealm() !== top.realm) return requireIn(top.realm, 'browser/scripting/errors.js').reportRejections();
  const { unhandled, handledLate } = collectRejections();
  /** @param {import('#web/rejections.js').Rejection} rejection It is reported in the window in which it happened. */
  const inOwnRealm = ({ realm }) => requireIn(realm, 'browser/scripting/errors.js');
  for (const each of handledLate) queueTask('dom-manipulation', () => inOwnRealm(each).notifyHandled(each));
  if (unhandled.length > 0)
    queueTask('dom-manipulation', () => unhandled.forEach((each) => inOwnRealm(each).notify(each)));
}

/** @param {import('#web/rejections.js').Rejection} rejection */
function notifyHandled({ promise, reason }) {
  fire(globalThis, new PromiseRejectionEvent('rejectionhandled', { promise, reason }));
}

/** @param {import('#web/rejections.js').Rejection} rejection */
function notify(rejection) {
  const { promise, reason, place } = rejection;
  if (rejection.stage !== 'noted') return;
  noteUnhandledRejection(place);
  const event = new PromiseRejectionEvent('unhandledrejection', { cancelable: true, promise, reason });
  if (fire(globalThis, event)) printUncaught(`Uncaught (in promise) ${describe(reason)}`, place);
  // A listener that handles the promise itself brings no rejectionhandled.
  if (rejection.stage === 'noted') rejection.stage = 'reported';
}

module.exports = { notify, notifyHandled, reportException, reportNotice, reportRejections, reportWorkerError };
