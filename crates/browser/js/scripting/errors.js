'use strict';
// Uncaught exceptions and unhandled rejections: first an event, and then, unless that is cancelled, the console.

const { ErrorEvent, PromiseRejectionEvent } = require('#web/event-types.js');
const { fire } = require('#web/events.js');
const { requireIn } = require('#web/realms.native');
const { collectRejections } = require('#web/rejections.js');
const { noteUnhandledRejection, printUncaught } = require('#web/runtime.native');
const { queueTask } = require('../tasks.native');

/** @import { Place } from '#web/runtime.native' */
/** @typedef {(description: string, place: Place | undefined, message: string) => void} Unhandled */

let isReporting = false;

/** @param {unknown} error @param {(error: unknown) => string} toText */
function safely(error, toText) {
  try {
    return toText(error);
  } catch {
    return 'exception';
  }
}

/** @param {unknown} error */
const describe = (error) => (typeof error === 'string' ? error : safely(error, require('#web/inspect.js').inspect));

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
 * @param {unknown} error
 * @param {Place | undefined} place
 * @param {Unhandled} [unhandled]
 */
function reportException(error, place, unhandled = printUncaught) {
  const message = `Uncaught ${safely(error, String)}`;
  if (goesUnhandled(error, place, message)) unhandled(`Uncaught ${describe(error)}`, place, message);
}

/**
 * What a worker left unhandled goes to its Worker object, and from there to this scope, without the thrown value.
 * @param {object} worker
 * @param {string} description
 * @param {Place | undefined} place
 * @param {string} message
 * @param {Unhandled} [unhandled]
 */
function reportWorkerError(worker, description, place, message, unhandled = printUncaught) {
  if (fireError(worker, null, place, message) && goesUnhandled(null, place, message)) {
    unhandled(description, place, message);
  }
}

/** @param {string} message The window hears of it, and it is no failure. */
function reportNotice(message) {
  goesUnhandled(null, undefined, message);
}

/**
 * An error in a listener for errors gets no event of its own.
 * @param {unknown} error @param {Place | undefined} place @param {string} message
 */
function goesUnhandled(error, place, message) {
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

/** https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises */
function reportRejections() {
  const { unhandled, handledLate } = collectRejections();
  /** @param {import('#web/rejections.js').Rejection} rejection Each goes to the window in which it happened. */
  const homeOf = ({ realm }) => requireIn(realm, 'browser/scripting/errors.js');
  for (const each of handledLate) queueTask('dom-manipulation', () => homeOf(each).notifyHandled(each));
  if (unhandled.length > 0) queueTask('dom-manipulation', () => unhandled.forEach((each) => homeOf(each).notify(each)));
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
