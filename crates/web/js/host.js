'use strict';
// What shared code needs from the host that it runs in. Each host fills this in as it boots.

/**
 * @typedef {object} Host
 * @property {'node' | 'page' | 'worker'} kind
 * @property {() => string | undefined} baseUrl What relative URLs are resolved against.
 * @property {(callback: () => void, delay: number) => void} setBackgroundTimer It does not keep Node alive.
 * @property {(source: 'body-reading' | 'file-reading', callback: () => void) => void} queueTask Browsers only.
 * @property {(error: unknown, place: import('./runtime.native').Place | undefined) => void} reportException
 * @property {typeof import('./runtime.native').invoke} [callListener] Node only: it reports a listener's failure later.
 * @property {(callback: () => void) => void} [nextTick] Node only.
 * @property {(callback: () => void) => void} [setImmediate] Node only.
 * @property {(data: any, form: unknown, submitter: unknown) => void} [fillFormData] Pages only: appends a form's entries.
 * @property {(text: string) => void} [noteSource] Pages only: is shown the text of each script.
 * @property {() => void} reportRejections Browsers only: the microtask checkpoint has left notes of rejections.
 */

module.exports = /** @type {Host} */ ({});
