'use strict';
// Uncaught exceptions and unhandled rejections: first an event, and then, unless that is cancelled, the console.

const { ErrorEvent, PromiseRejectionEvent } = require('#web/event-types.js');
const { fire } = require('#web/events.js');
const { collectRejections } = require('#web/rejections.js');
const { printUncaught } = require('#web/runtime.native');
const { queueTask } = require('./tasks.native');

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
function reportException(error, place, unhandled = (description) => printUncaught(description, place)) {
  const message = `Uncaught ${safely(error, String)}`;
  if (!isReporting) {
    const [filename, lineno, colno] = place ?? [];
    isReporting = true;
    const isUnhandled = fire(globalThis, new ErrorEvent('error', { cancelable: true, error, message, filename, lineno, colno }));
    isReporting = false;
    if (!isUnhandled) return;
  }
  unhandled(`Uncaught ${describe(error)}`, place, message);
}

/** https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises */
function reportRejections() {
  const { unhandled, handledLate } = collectRejections();
  for (const { promise, reason } of handledLate) {
    queueTask('dom-manipulation', () => fire(globalThis, new PromiseRejectionEvent('rejectionhandled', { promise, reason })));
  }
  if (unhandled.length > 0) queueTask('dom-manipulation', () => unhandled.forEach(notify));
}

/** @param {import('#web/rejections.js').Rejection} rejection */
function notify(rejection) {
  const { promise, reason, place } = rejection;
  if (rejection.stage !== 'noted') return;
  const event = new PromiseRejectionEvent('unhandledrejection', { cancelable: true, promise, reason });
  if (fire(globalThis, event)) printUncaught(`Uncaught (in promise) ${describe(reason)}`, place);
  // A listener that handles the promise itself brings no rejectionhandled.
  if (rejection.stage === 'noted') rejection.stage = 'reported';
}

module.exports = { reportException, reportRejections };
