'use strict';
// Answers the calls of a Vitest worker, as its pool would.

const { settings } = require('./plan.js');
const { ask } = require('./side.js');

const { stringify } = JSON;

/** The module that gives Vitest our runner class. It is in no file, and named as a package so that it is never blamed. */
const RUNNER = '/node_modules/@everytick/runner.js';
const FORWARDED = ['fetch', 'resolve', 'resolveId', 'resolveSnapshotPath', 'transform'];

class Pool {
  /** @type {Set<(message: unknown) => void>} */
  #listeners = new Set();
  /** @type {(error: unknown) => void} */
  #onResponse = () => {};
  /** A test may replace the members of `fs` itself. */
  #fs = { .../** @type {any} */ (require('#node/fs.js')) };
  #index;
  #baseOfRunner;
  #run;

  channel = {
    post: (/** @type {any} */ message) => this.#take(message),
    on: (/** @type {(message: unknown) => void} */ listener) => void this.#listeners.add(listener),
    off: (/** @type {(message: unknown) => void} */ listener) => void this.#listeners.delete(listener),
  };

  /** @param {number} index @param {() => string} baseOfRunner @param {ReturnType<typeof import('./vitest-runner.js').follow>} run */
  constructor(index, baseOfRunner, run) {
    this.#index = index;
    this.#baseOfRunner = baseOfRunner;
    this.#run = run;
  }

  /** @param {unknown} message @returns {Promise<unknown>} The error of the response, if it has one. */
  request(message) {
    return new Promise((resolve) => {
      this.#onResponse = resolve;
      this.#send(message);
    });
  }

  /** @param {unknown} message */
  async #send(message) {
    await undefined;
    for (const listener of this.#listeners) listener(message);
  }

  /** @param {any} message */
  #take({ __vitest_worker_response__: isResponse, error, t: type, i: id, m: method, a: given }) {
    if (isResponse) return this.#onResponse(error);
    if (method === 'onUnhandledError') this.#run.blame(given[0]);
    if (type !== 'q' || !id) return;
    /** @type {any} */
    let answer;
    try {
      answer = { r: this.#answer(method, given) };
    } catch (error) {
      answer = { e: error };
    }
    const send = () => this.#send({ t: 's', i: id, ...answer });
    // While files load, nothing could race with the answer. In a test it takes time, as work of the thread pool does.
    if (method === 'fetch' && this.#run.hasBegun() && !answer.r?.cache) this.#fs.stat(RUNNER, send);
    else send();
  }

  /** @param {string} method @param {any[]} given */
  #answer(method, given) {
    if (method === 'fetchWarmModules') return {};
    if (method === 'onTaskAnnotate' || method === 'onTaskArtifactRecord') return given[1];
    if (!FORWARDED.includes(method)) return undefined;
    if (given[0] === RUNNER) return method === 'resolveId' ? { id: RUNNER } : this.#runnerModule();
    // No file changes during a search.
    if (method === 'fetch' && given[3]?.cached) return { cache: true };
    const result = ask('vitest.call', this.#index, method, given.slice(0, 4));
    // A schedule holds a hash of the files that its run has read.
    if (result?.code && result.file && this.#fs.existsSync(result.file)) this.#fs.readFileSync(result.file);
    return result;
  }

  #runnerModule() {
    const code = `__vite_ssr_exports__.default = globalThis[Symbol.for('everytick.vitest')]
      .extend(await __vite_ssr_import__(${stringify(this.#baseOfRunner())}));`;
    // Vitest 3 would take a file for one that it has to resolve.
    if (settings.package.version.startsWith('3.')) return { code };
    return { code, id: RUNNER, file: RUNNER, url: RUNNER, invalidate: false };
  }
}

module.exports = { Pool, RUNNER };
