'use strict';
// https://html.spec.whatwg.org/#server-sent-events

const { TextDecoder } = require('#web/encoding.js');
const { MessageEvent } = require('#web/event-types.js');
const { Event, EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const host = require('#web/host.js');
const { parseHref, parseUrl } = require('#web/url.native');
const { defineInterface, requireArguments, toUSVString } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { cancelTimer, delayTask, queueTask } = require('../tasks.native');
const { deliver, startFetch } = require('./fetching.js');

const STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
/** Chromium's. */
const USUAL_RECONNECTION_TIME = 3000;

/** Interprets the streams of one source: https://html.spec.whatwg.org/#event-stream-interpretation */
class StreamParser {
  lastEventId = '';
  reconnectionTime = USUAL_RECONNECTION_TIME;
  #decoder = new TextDecoder();
  #unread = '';
  #followsReturn = false;
  /** @type {{ type: string, data: string[], id: string }} */
  #event = { type: '', data: [], id: '' };

  restart() {
    [this.#decoder, this.#unread, this.#followsReturn] = [new TextDecoder(), '', false];
    this.#event = { type: '', data: [], id: this.lastEventId };
  }

  /** @param {Uint8Array} chunk @returns {{ type: string, data: string, lastEventId: string }[]} */
  take(chunk) {
    const text = this.#decoder.decode(chunk, { stream: true });
    const lines = (this.#followsReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    if (text) this.#followsReturn = text.endsWith('\r');
    lines[0] = this.#unread + lines[0];
    this.#unread = lines.pop() ?? '';
    return lines.flatMap((line) => (line ? this.#takeField(line) : this.#finishEvent()));
  }

  /** @param {string} line */
  #takeField(line) {
    const [, name, value] = /^([^:]*):? ?(.*)$/s.exec(line) ?? [];
    if (name === 'event') this.#event.type = value;
    else if (name === 'data') this.#event.data.push(value);
    else if (name === 'id' && !value.includes('\0')) this.#event.id = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.reconnectionTime = +value;
    return [];
  }

  #finishEvent() {
    const { type, data, id } = this.#event;
    [this.#event, this.lastEventId] = [{ type: '', data: [], id }, id];
    return data.length > 0 ? [{ type: type || 'message', data: data.join('\n'), lastEventId: id }] : [];
  }
}

class EventSource extends EventTarget {
  #url = '';
  #withCredentials = false;
  #state = STATES.CONNECTING;
  #parser = new StreamParser();
  /** Ends the request, or the wait for the next. */
  #cancel = () => {};

  /** @param {string} url @param {{ withCredentials?: boolean }} [init] */
  constructor(url, init = undefined) {
    requireArguments(arguments.length, 1, 'EventSource');
    super();
    const parsed = parseHref(toUSVString(url), host.baseUrl());
    if (!parsed)
      throw domError('SyntaxError', 'EventSource', `Cannot open an EventSource to '${url}'. The URL is invalid.`);
    [this.#url, this.#withCredentials] = [parsed, !!init?.withCredentials];
    this.#connect();
  }

  #connect() {
    /** @type {[string, string][]} */
    const headers = [
      ['accept', 'text/event-stream'],
      ['cache-control', 'no-cache'],
    ];
    if (this.#parser.lastEventId) headers.push(['last-event-id', this.#parser.lastEventId]);
    const options = { credentials: this.#withCredentials ? 'include' : 'same-origin' };
    this.#parser.restart();
    this.#cancel = startFetch({ method: 'GET', url: this.#url, headers, body: undefined }, options, (response) => {
      const isStream =
        response.status === 200 && /^text\/event-stream\s*(;|$)/i.test(response.headers.get('content-type') ?? '');
      const origin = parseUrl(response.url, undefined)?.[1];
      deliver(response, {
        onHeaders: () => {
          if (response.type === 'error') return this.#reconnect();
          if (!isStream) this.#cancel();
          this.#queue(() => this.#change(isStream ? STATES.OPEN : STATES.CLOSED, isStream ? 'open' : 'error'));
        },
        onChunk: (chunk) => {
          for (const { type, ...init } of isStream ? this.#parser.take(chunk) : [])
            this.#queue(() => fire(this, new MessageEvent(type, { ...init, origin })));
        },
        onEnd: () => this.#reconnect(),
        onBroken: () => this.#reconnect(),
      });
    });
  }

  /** @param {() => void} steps */
  #queue(steps) {
    if (this.#state !== STATES.CLOSED) queueTask('remote-event', () => this.#state !== STATES.CLOSED && steps());
  }

  /** @param {number} state @param {string} type */
  #change(state, type) {
    this.#state = state;
    fire(this, new Event(type));
  }

  #reconnect() {
    this.#queue(() => {
      const timer = delayTask('remote-event', () => this.#connect(), this.#parser.reconnectionTime);
      this.#cancel = () => cancelTimer(timer);
      this.#change(STATES.CONNECTING, 'error');
    });
  }

  close() {
    this.#state = STATES.CLOSED;
    this.#cancel();
  }

  get url() {
    return this.#url;
  }

  get withCredentials() {
    return this.#withCredentials;
  }

  get readyState() {
    return this.#state;
  }
}

defineInterface(EventSource);
defineEventHandlers(EventSource.prototype, ['open', 'message', 'error']);
for (const [name, value] of Object.entries(STATES)) {
  for (const target of [EventSource, EventSource.prototype])
    Object.defineProperty(target, name, { value, enumerable: true });
}

module.exports = { EventSource };
