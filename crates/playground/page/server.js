// Asks `everytick play` to run a program.

import { read, write } from 'playground/storage.js';

/** @import { Program } from './programs.js' */
/** @import { Content } from 'viewer/types.js' */

const tab = crypto.getRandomValues(new Uint32Array(1))[0];
let [requests, wantedRun] = [0, 0];

// The token leaves the address bar, so that nobody shares it. Stored, it also serves a tab that a shared link opens.
const token = new URLSearchParams(location.search).get('token');
if (token && write('token', token)) history.replaceState(null, '', `/${location.hash}`);

/** @param {string} path @param {RequestInit} options */
function post(path, options) {
  const query = new URLSearchParams({ token: read('token') ?? '', tab: `${tab}`, number: `${++requests}` });
  return fetch(`${path}?${query}`, { method: 'POST', ...options });
}

/**
 * Ends the run before it. Gives nothing if it has itself been ended by then.
 * @param {Program} program @param {boolean} explores
 * @returns {Promise<{ content: Content } | { problem: string } | undefined>}
 */
export async function run(program, explores) {
  const response = post('/run', { body: JSON.stringify({ ...program, explores }) });
  const own = (wantedRun = requests);
  const answer = await response
    .then(async (each) => (each.ok ? { content: await each.json() } : { problem: await each.text() }))
    .catch(() => ({ problem: 'The playground has stopped. Run `everytick play` again, and open its address.' }));
  if (own !== wantedRun) return undefined;
  wantedRun = 0;
  return answer;
}

/** The run then gives what it has. */
export function stop() {
  // If the server is gone, the run says so.
  if (wantedRun !== 0) post('/stop', { keepalive: true }).catch(() => {});
}

/** The run then gives nothing. */
export function abandon() {
  stop();
  wantedRun = 0;
}

addEventListener('pagehide', abandon);
