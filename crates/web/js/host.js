'use strict';
// What shared code needs from the host that it runs in. Each host fills this in as it boots.

/** @import { Place, invoke } from './runtime.native' */
/** @import { Body, Stream } from './fetch/body.js' */

/**
 * @typedef {object} Host
 * @property {() => string | undefined} baseUrl What relative URLs are resolved against.
 * @property {(callback: () => void, delay: number) => void} setBackgroundTimer It does not keep Node alive.
 * @property {(callback: () => void) => void} queueFinalizer Of a `FinalizationRegistry`.
 * @property {(error: unknown, place: Place | undefined) => void} reportException
 * @property {(inChromium: string, inNode: string) => string} pickMessage Chooses between two wordings of one error.
 * @property {(bytes: Uint8Array, isBlob?: boolean) => Body} bodyOf Makes the body of a request or a response.
 * @property {(bytes: Uint8Array) => Stream} blobStream
 * @property {(callback: () => void) => void} afterBodyRead Delivers a body that has been read to its end.
 * @property {(microtasks: number, callback: () => void) => void} afterBlobRead Only Node waits for `microtasks`.
 * @property {[prefix: string, digits: number]} formBoundary What separates the parts of a multipart form.
 *
 * Only browsers have these:
 * @property {() => void} [reportRejections] Called after a microtask checkpoint in which promises were rejected.
 * @property {boolean} [hasDocument] True in a page, and false in a worker.
 * @property {(data: any, form: unknown, submitter: unknown) => void} [fillFormData] Appends a form element's entries.
 * @property {(text: string) => void} [noteSource] Called with the text of each script.
 * @property {() => Record<string, any>} [loadingTimeline] The timing of a page and its resources, for `performance`.
 *
 * Only Node has these. Without them, shared code does as Chromium does:
 * @property {typeof invoke} [callListener] Reports a listener's exception on a tick, and ignores its result.
 * @property {(callback: () => void) => void} [nextTick] The branches of a teed stream close on a tick.
 * @property {(iterable: AsyncIterable<unknown>) => Stream} [iterableStream] Any async iterable can be a body.
 * @property {boolean} [errorsHaveCodes] Errors have a `code`, such as ERR_INVALID_ARG_TYPE.
 * @property {boolean} [dispatchesAtTargetOnly] Events have no phases, so listeners run in the order they were added.
 * @property {boolean} [inheritsIsTrusted] `isTrusted` is on the prototype, and not on each event.
 * @property {boolean} [acceptsProxies] The methods of a signal and of an event target work on a proxy of it.
 * @property {boolean} [awaitsHandleEvent] An exception in `handleEvent` becomes a rejection.
 * @property {boolean} [allowsForbiddenHeaders] A program can set headers such as Cookie and Host.
 * @property {boolean} [keepsBlobTypeParameters] The type of a body's blob keeps parameters such as `charset`.
 * @property {boolean} [passesOnBodyErrors] Reading a body fails with its stream's error, not with "Failed to fetch".
 * @property {boolean} [unescapesFormNames] Parsing a multipart form decodes `%22`, `%0D` and `%0A` in names.
 * @property {boolean} [sharesMemory] A SharedArrayBuffer can be cloned. A page would need cross-origin isolation.
 * @property {boolean} [marksResources] `performance` has `markResourceTiming`.
 * @property {boolean} [hasLaxMeasures] A measure's options need no start or end, and a number can stand for a mark.
 * @property {() => object} [performanceMembers] What Node adds to `performance`.
 * @property {boolean} [hasReadableStreamFrom]
 * @property {boolean} [cancelsTransformers] A transformer's `cancel` method is called.
 * @property {boolean} [wrapsStreamResults] What `start`, `cancel`, `close`, `abort` or `flush` returns gets a new promise.
 * @property {boolean} [settlesTransformsEarly] A transform stream starts, and resumes a write, in fewer microtasks.
 * @property {boolean} [closesDecoderInFlush] A TextDecoderStream closes its readable side one microtask sooner.
 * @property {boolean} [iteratesFromQueue] A stream's iterator reads a queued chunk without waiting for the last read.
 * @property {boolean} [pipesInBatches] `pipeTo` moves all queued chunks at once.
 * @property {object} [env] `process.env`, which is a proxy only here.
 * @property {boolean} [hidesProxies] `inspect` shows a proxy as its target.
 * @property {boolean} [bracketsSymbolKeys] `inspect` writes `[Symbol(key)]`.
 */

module.exports = /** @type {Host} */ ({});
