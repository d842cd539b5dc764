'use strict';
// Reads lines from a stream. No stream is treated as a terminal, so there is no editing of lines.

const { peekNow } = require('#web/runtime.native');
const EventEmitter = require('../events.js');
const { AbortError, codedError } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateAbortSignal, validateString } = require('../internal/validate.js');
const { StringDecoder } = require('../string_decoder.js');

/** @import { Signal } from '../events/types.js' */
/** @import { Readable, Writable } from '../stream/types.js' */
/** @typedef {{ input: Readable, output?: Writable, prompt?: string, crlfDelay?: number, signal?: Signal }} Options */

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const SHORTEST_CRLF_DELAY = 100;
/** An iterator pauses the input when this many lines wait. */
const MAX_UNREAD_LINES = 1024;

class Interface extends EventEmitter {
  line = '';
  cursor = 0;
  /** @type {string[]} */
  history = [];
  terminal = false;
  paused = false;
  /** @type {true | undefined} */
  closed;
  /** @type {string} */
  #prompt;
  #decoder = new StringDecoder('utf8');
  #unfinished = '';
  /** When a chunk last ended in a carriage return. @type {number | undefined} */
  #returnedAt;
  /** @type {{ answer: (line: string) => void, defaultPrompt: string } | undefined} */
  #question;
  /** @type {AsyncIterableIterator<string> | undefined} */
  #lines;

  /** @param {Options | Readable} given @param {Writable} [destination] */
  constructor(given, destination) {
    super();
    const {
      input,
      output,
      prompt = '> ',
      crlfDelay = 0,
      signal,
    } = /** @type {Options} */ ('input' in given ? given : { input: given, output: destination });
    validateAbortSignal(signal, 'options.signal');
    this.input = input;
    this.output = output;
    this.#prompt = prompt;
    this.crlfDelay = Math.max(crlfDelay, SHORTEST_CRLF_DELAY);
    const listeners = Object.entries({
      data: (/** @type {string | Uint8Array} */ chunk) => this.#take(chunk),
      error: (/** @type {Error} */ error) => this.emit('error', error),
      end: () => {
        if (this.#unfinished) this.emit('line', this.#unfinished);
        this.close();
      },
    });
    for (const [name, listener] of listeners) input.on(name, listener);
    this.once('close', () => listeners.forEach(([name, listener]) => input.removeListener(name, listener)));
    if (signal?.aborted) nextTick(() => this.close());
    else if (signal) this.once('close', EventEmitter.addAbortListener(signal, () => this.close())[Symbol.dispose]);
    input.resume();
  }

  /** @param {string | Uint8Array} chunk */
  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (text[0] === '\n' && peekNow() - (this.#returnedAt ?? NaN) <= this.crlfDelay) text = text.slice(1);
    this.#returnedAt = text.endsWith('\r') ? peekNow() : undefined;
    const lines = text.split(LINE_END);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const answer = this.#question?.answer;
      this.#forgetQuestion();
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  #forgetQuestion() {
    this.#prompt = this.#question?.defaultPrompt ?? this.#prompt;
    this.#question = undefined;
  }

  #refuseOnceClosed() {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  /**
   * @param {Interface} reader @param {string} query @param {Signal | undefined} signal
   * @param {(line: string) => void} answer @param {(error: Error) => void} [onAbort]
   */
  static ask(reader, query, signal, answer, onAbort) {
    validateAbortSignal(signal, 'options.signal');
    const abort = () => onAbort?.(new AbortError(undefined, { cause: signal?.reason }));
    if (signal?.aborted) return abort();
    reader.#refuseOnceClosed();
    if (!reader.#question) {
      const question = (reader.#question = { answer, defaultPrompt: reader.#prompt });
      reader.#prompt = query;
      const cancel = () => reader.#question === question && (reader.#forgetQuestion(), abort());
      if (signal) EventEmitter.addAbortListener(signal, cancel);
    }
    return reader.prompt();
  }

  /** @param {string} query @param {any} options @param {(line: string) => void} [callback] @returns {unknown} */
  question(query, options, callback = options) {
    return typeof callback === 'function' ? Interface.ask(this, query, options?.signal, callback) : undefined;
  }

  getPrompt() {
    return this.#prompt;
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    if (this.paused) this.resume();
    validateString(this.#prompt, 'stringToWrite');
    this.output?.write(this.#prompt);
  }

  /** As if it had been typed. @param {string} text */
  write(text) {
    this.#refuseOnceClosed();
    if (this.paused) this.resume();
    if (text != null) this.#take(text);
  }

  pause() {
    return this.#setPaused(true);
  }

  resume() {
    return this.#setPaused(false);
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.#refuseOnceClosed();
    if (this.paused === isPaused) return undefined;
    const verb = isPaused ? 'pause' : 'resume';
    this.input[verb]();
    this.paused = isPaused;
    this.emit(verb);
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const options = {
      close: ['close'],
      highWaterMark: MAX_UNREAD_LINES,
      [Symbol.for('nodejs.kFirstEventParam')]: true,
    };
    return (this.#lines ??= /** @type {never} */ (EventEmitter.on(this, 'line', options)));
  }
}

/** @param {string} query @param {{ signal?: Signal }} [options] @this {Interface} */
function askForPromise(query, options) {
  return new Promise((resolve, reject) => Interface.ask(this, query, options?.signal, resolve, reject));
}

Object.defineProperty(Interface.prototype.question, Symbol.for('nodejs.util.promisify.custom'), {
  value: askForPromise,
});

module.exports = { Interface, askForPromise };
