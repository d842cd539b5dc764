'use strict';
// Fetching the text of scripts, some of them ahead of need.

const { decodeUtf8 } = require('#web/encoding.native');
const { hasListeners } = require('#web/events.js');
const { reportException, write } = require('#web/runtime.native');
const { STDERR, isOkStatus } = require('../base/constants.js');
const { receive, respond } = require('../server.native');
const { queueTask } = require('../tasks.native');
const { noteMissingScript } = require('../unfinished.native');

/**
 * @typedef {{ text: string, type: string } | null} ScriptSource Null if it could not be fetched.
 * @typedef {{ source?: ScriptSource, callback?: (source: ScriptSource) => void }} Preload
 */

/** @type {Map<string, Preload>} Each serves one later fetch. */
const preloads = new Map();

/**
 * @param {string} url
 * @param {(source: ScriptSource) => void} callback
 */
function request(url, callback) {
  try {
    const [status, headers, body, latency] = respond(url);
    const type = new Map(headers).get('content-type')?.split(';')[0].trim().toLowerCase() ?? '';
    const text = decodeUtf8(body);
    const noteEnd = require('../base/timings.js').timeResource(url, 'script');
    receive('script', latency, () => {
      noteEnd(status, body.length);
      const isFound = isOkStatus(status);
      if (!isFound)
        write(STDERR, `Failed to load the script ${url}: ${status ? `status ${status}` : 'network error'}\n`);
      callback(isFound ? { text, type } : null);
    });
  } catch (error) {
    // An outside host with no fixture must not stop the parser, which has no caller to throw to.
    queueTask('networking', () => {
      reportException(error);
      callback(null);
    });
  }
}

/** @param {string} url */
function preload(url) {
  if (preloads.has(url)) return;
  /** @type {Preload} */
  const entry = {};
  preloads.set(url, entry);
  request(url, (source) => {
    entry.source = source;
    entry.callback?.(source);
  });
}

/**
 * @param {string} url
 * @param {(source: ScriptSource) => void} callback Called in a later task.
 */
function fetchSource(url, callback) {
  const entry = preloads.get(url);
  if (!entry) return request(url, callback);
  preloads.delete(url);
  const { source } = entry;
  if (source === undefined) entry.callback = callback;
  else queueTask('networking', () => callback(source));
}

/**
 * Has the next fetch of `url` answered with a source that is already here.
 * @param {string} url
 * @param {ScriptSource} source
 */
function provide(url, source) {
  preloads.set(url, { source });
}

/**
 * Keeps the run from passing, since some of its code never ran, unless the page listens for the failure.
 * @param {object} loader A script element or a worker.
 * @param {string} url
 */
function noteFailure(loader, url) {
  if (hasListeners(loader, 'error')) return;
  noteMissingScript(`the script ${url} could not be loaded. Check its path and --root, or listen for its error event.`);
}

module.exports = { fetchSource, noteFailure, preload, provide };
