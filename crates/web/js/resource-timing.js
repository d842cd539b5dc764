'use strict';
// The entries that undici gives to Node's `performance.markResourceTiming`: https://w3c.github.io/resource-timing/

const { PerformanceEntry } = require('./performance.js');

/** What the standard adds to a body's size for its headers. */
const HEADER_BYTES = 300;

class PerformanceResourceTiming extends PerformanceEntry {}

/**
 * @param {Record<string, any>} timing The Fetch standard's timing info.
 * @param {string} url @param {string} initiatorType @param {unknown} _global @param {string} cacheMode
 * @param {Record<string, any> | undefined} body @param {number} responseStatus
 */
function resourceEntry(timing, url, initiatorType, _global, cacheMode, body, responseStatus, deliveryType = '') {
  const entry = new PerformanceResourceTiming(
    url,
    'resource',
    timing.startTime,
    timing.endTime - timing.startTime,
    undefined,
  );
  const connection = timing.finalConnectionTimingInfo;
  delete entry.detail;
  return Object.assign(entry, {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    finalResponseHeadersStart: timing.finalNetworkResponseStartTime,
    firstInterimResponseStart: timing.firstInterimNetworkResponseStartTime ?? 0,
    responseStart: timing.firstInterimNetworkResponseStartTime || timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : HEADER_BYTES + (cacheMode === 'validated' ? 0 : timing.encodedBodySize),
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
    renderBlockingStatus: timing.renderBlocking ? 'blocking' : 'non-blocking',
    contentType: body?.contentType ?? '',
    contentEncoding: body?.contentEncoding ?? '',
  });
}

module.exports = { resourceEntry };
