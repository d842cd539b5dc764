'use strict';

const { parseHref } = require('#web/url.native');
const { isForBackend } = require('../backend.native');
const { isOkStatus } = require('../base/constants.js');
const { receive, respond } = require('../server.native');
const { queueTask } = require('../tasks.native');

/**
 * @typedef {{ url: string, status: number, type: string, bytes: Uint8Array, isFound: boolean, isAttachment?: boolean }} Resource
 * @typedef {{ type?: string | null, bytes: Uint8Array }} Post The body of a form.
 */

const MAX_REDIRECTS = 20;
/** @type {Record<string, string | undefined>} As Resource Timing names them. */
const INITIATORS = { image: 'img', sheet: 'link', frame: 'iframe' };

/**
 * Fetches what an element refers to. An outside host with no fixture is a network error, which the run reports.
 * @param {string} url
 * @param {import('../server.native').Kind} kind
 * @param {(resource: Resource) => void} callback Called in a later task.
 * @param {Post} [post]
 * @returns {void}
 */
function fetchResource(url, kind, callback, post = undefined) {
  /** @type {[text: string, url: string][]} */
  const cookies = [];
  const noteEnd = require('../base/timings.js').timeResource(url, INITIATORS[kind] ?? 'other');
  try {
    if (post || kind === 'page' || isForBackend('GET', url, kind === 'frame'))
      return require('../network/fetching.js').fetchWhole(url, kind, callback, post);
    for (let redirects = 0, total = 0; ; redirects++) {
      const [status, pairs, bytes, latency] = respond(url, kind === 'frame');
      const headers = new Map(pairs);
      const next =
        status >= 300 && status < 400 && headers.has('location') && parseHref(headers.get('location') ?? '', url);
      total += latency;
      for (const [name, text] of pairs) if (name === 'set-cookie') cookies.push([text, url]);
      if (next && redirects < MAX_REDIRECTS) url = next;
      else
        return receive(kind, total, () => {
          noteEnd(status, bytes.length);
          for (const cookie of cookies) require('../network/cookies.js').writeCookie(...cookie, 'http');
          callback({ url, status, type: headers.get('content-type') ?? '', bytes, isFound: isOkStatus(status) });
        });
    }
  } catch {
    queueTask('networking', () => callback({ url, status: 0, type: '', bytes: new Uint8Array(), isFound: false }));
  }
}

module.exports = { fetchResource };
