'use strict';
// The inside of an XMLHttpRequest: its state, and the events of one request from `send` to `loadend`.
// A listener may call `abort` or `open` during any event, so each step checks that its request was not dropped.

const { Event, fire, hasListeners } = require('#web/events.js');
const { peekNow } = require('#web/runtime.native');
const { block } = require('../server.native');
const { cancelTimer, delayTask } = require('../tasks.native');
const { timedDelivery, fetchSync, startFetch } = require('./fetching.js');
const { PROGRESS_TYPES, fireProgress } = require('./progress.js');
const { Received } = require('./xhr-response.js');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;

class Transfer {
  state = UNSENT;
  isSent = false;
  isAsync = true;
  method = 'GET';
  url = '';
  timeout = 0;
  credentials = 'same-origin';
  /** @type {[string, string][]} */
  headers = [];
  /** @type {string | undefined} */
  overriddenType;
  /** @type {InstanceType<typeof Received> | undefined} Until the request fails or is opened again. */
  received;
  #owner;
  #upload;
  #isUploading = false;
  /** Changes whenever a request is dropped. */
  #serial = 0;
  #sentAt = 0;
  #timer = 0;
  #cancel = () => {};

  /**
   * @param {object} owner
   * @param {object} upload
   */
  constructor(owner, upload) {
    this.#owner = owner;
    this.#upload = upload;
  }

  /** @param {number} state */
  #enter(state) {
    this.state = state;
    fire(this.#owner, new Event('readystatechange'));
  }

  #drop() {
    this.#serial++;
    this.#cancel();
    this.isSent = false;
    this.watchTime();
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {boolean} isAsync
   */
  open(method, url, isAsync) {
    this.#drop();
    Object.assign(this, { method, url, isAsync, headers: [], received: undefined });
    if (this.state !== OPENED) this.#enter(OPENED);
  }

  /** The time limit counts from `send`, even if it is set later. */
  watchTime() {
    if (this.#timer) cancelTimer(this.#timer);
    const left = Math.max(0, this.timeout - Math.floor(peekNow() - this.#sentAt));
    this.#timer = this.isSent && this.timeout ? delayTask('networking', () => this.#fail('timeout'), left) : 0;
  }

  /**
   * @param {Uint8Array | undefined} body
   * @param {boolean} endsInBlob Storing a blob takes the end to a later task.
   */
  send(body, endsInBlob) {
    const uploadSize = body?.length ?? 0;
    const serial = this.#serial;
    /** @type {<Args extends unknown[]>(step: (...args: Args) => void) => (...args: Args) => void} */
    const unlessDropped =
      (step) =>
      (...args) => {
        if (serial === this.#serial) step(...args);
      };
    const uploadTypes = [...PROGRESS_TYPES, 'timeout'];
    // In Chromium, the listeners of a request with no body still hear that it has failed.
    this.#isUploading = uploadTypes.some((type) => hasListeners(this.#upload, type));
    this.isSent = true;
    fireProgress(this.#owner, 'loadstart');
    const showsUpload = this.#isUploading && uploadSize > 0;
    if (serial === this.#serial && showsUpload) fireProgress(this.#upload, 'loadstart', 0, uploadSize);
    if (serial !== this.#serial) return;
    this.#sentAt = Math.floor(peekNow());
    this.watchTime();
    const finish = unlessDropped(() => this.#finish());
    const { method, url, headers } = this;
    const deliver = timedDelivery(url, 'xmlhttprequest');
    this.#cancel = startFetch({ method, url, headers, body }, { credentials: this.credentials }, (response) =>
      deliver(response, {
        onUploaded: showsUpload ? unlessDropped(() => this.#finishUpload(uploadSize)) : undefined,
        onHeaders: unlessDropped(() => {
          if (response.type === 'error') return this.#fail('error');
          this.received = new Received(response, () => this.overriddenType);
          this.#enter(HEADERS_RECEIVED);
        }),
        onChunk: unlessDropped((/** @type {Uint8Array} */ chunk) => this.#takeChunk(chunk)),
        onEnd: endsInBlob ? () => require('#web/host.js').afterBlobRead(0, finish) : finish,
        onBroken: unlessDropped(() => this.#fail('error')),
      }),
    );
  }

  /**
   * Nothing else runs meanwhile, not even a microtask.
   * @param {Uint8Array | undefined} body
   * @returns {'error' | 'timeout' | undefined} why it failed
   */
  sendAndWait(body) {
    const { method, url, headers } = this;
    const response = fetchSync({ method, url, headers, body }, { credentials: this.credentials });
    const chunks = response.chunks ?? [];
    const duration = response.latency + response.interval * Math.max(0, chunks.length - 1);
    const isLate = this.timeout > 0 && duration > this.timeout;
    block(isLate ? this.timeout : duration);
    if (isLate || response.type === 'error') {
      this.state = DONE;
      return isLate ? 'timeout' : 'error';
    }
    this.received = new Received(response, () => this.overriddenType);
    for (const chunk of chunks) this.received.add(chunk);
    this.#finish();
    return undefined;
  }

  /** @param {number} size */
  #finishUpload(size) {
    fireProgress(this.#upload, 'progress', size, size);
    if (!this.#isUploading) return;
    this.#isUploading = false;
    for (const type of ['load', 'loadend']) fireProgress(this.#upload, type, size, size);
  }

  /** @param {Uint8Array} chunk */
  #takeChunk(chunk) {
    if (!chunk.length) return;
    this.received?.add(chunk);
    this.#enter(LOADING);
    this.#report('progress');
  }

  /** @param {string} type */
  #report(type) {
    fireProgress(this.#owner, type, this.received?.length, this.received?.total);
  }

  #finish() {
    this.#drop();
    this.#enter(DONE);
    if (this.state !== DONE) return;
    this.#report('load');
    this.#report('loadend');
  }

  /** @param {'abort' | 'error' | 'timeout'} type */
  #fail(type) {
    const targets = this.#isUploading ? [this.#upload, this.#owner] : [this.#owner];
    this.#drop();
    this.#isUploading = false;
    this.received = undefined;
    this.#enter(DONE);
    for (const target of targets) {
      fireProgress(target, type);
      fireProgress(target, 'loadend');
    }
  }

  abort() {
    if (this.isSent) this.#fail('abort');
    if (this.state !== DONE) return;
    this.state = UNSENT;
    this.received = undefined;
  }
}

module.exports = { STATES, Transfer };
