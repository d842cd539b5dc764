'use strict';

/**
 * @typedef {object} CallSite
 * @property {() => string | null} getFunctionName
 * @property {() => string} getFileName
 * @property {() => number} getLineNumber
 * @property {() => number} getColumnNumber
 */

/**
 * The program's frames, innermost first, however it has configured stack traces.
 * @param {number} count
 * @returns {CallSite[]}
 */
function callSites(count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_error, sites) => sites;
  Error.stackTraceLimit = count;
  try {
    const holder = { stack: [] };
    Error.captureStackTrace(holder);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

module.exports = { callSites };
