'use strict';
// What Node's `fetch`, which is undici, publishes about a request. Tracing libraries add their headers through it.

const { Buffer } = require('../buffer.js');
const { publishTo, hasSubscribers } = require('../diagnostics_channel/channel.js');

/** @import { Incoming, Request, Socket } from '../http/types.js' */

const CHANNELS = [
  ...['create', 'bodySent', 'headers', 'trailers', 'error'].map((step) => `undici:request:${step}`),
  'undici:client:sendHeaders',
];
/** The headers that subscribers do not see. */
const FRAMING = ['host', 'connection', 'content-length', 'transfer-encoding'];

/** @param {string[]} texts */
const asBuffers = (texts) => texts.map((text) => Buffer.from(text, 'latin1'));

class Diagnostics {
  #request;

  /** @param {string} method @param {{ origin: string, pathname: string, search: string }} url @param {Record<string, string | number>} fields */
  constructor(method, { origin, pathname, search }, fields) {
    const own = Object.keys(fields).filter((name) => !FRAMING.includes(name));
    /** @type {(string | number)[]} */
    const headers = own.flatMap((name) => [name, fields[name]]);
    const request = (this.#request = {
      origin,
      method,
      path: pathname + search,
      headers,
      contentType: fields['content-type'] ?? null,
      contentLength: fields['content-length'] ?? null,
      completed: false,
      /** @param {string} name @param {string} value */
      addHeader(name, value) {
        headers.push(name, value);
        return this;
      },
    });
    publishTo('undici:request:create', { request });
    for (const name of own) delete fields[name];
    for (let index = 0; index < headers.length; index += 2) {
      const [name, value] = [`${headers[index]}`, headers[index + 1]];
      fields[name] = name in fields ? `${fields[name]}, ${value}` : value;
    }
  }

  /** Undefined if nobody listens. Subscribers may change `fields`. @param {ConstructorParameters<typeof Diagnostics>} args */
  static start(...args) {
    return CHANNELS.some((name) => hasSubscribers(name)) ? new Diagnostics(...args) : undefined;
  }

  /** @param {Request} sent */
  follow(sent) {
    const request = this.#request;
    const fail = (/** @type {Error} */ error) => publishTo('undici:request:error', { request, error });
    sent.on('socket', (/** @type {Socket} */ socket) => {
      publishTo('undici:client:sendHeaders', { request, headers: sent._header?.slice(0, -2), socket });
    });
    sent.on('finish', () => publishTo('undici:request:bodySent', { request }));
    sent.on('error', (error) => sent.res || fail(error));
    sent.on('response', (/** @type {Incoming} */ message) => {
      const { statusCode, statusMessage: statusText, rawHeaders } = message;
      publishTo('undici:request:headers', {
        request,
        response: { statusCode, statusText, headers: asBuffers(rawHeaders) },
      });
      message.on('error', fail).on('end', () => {
        request.completed = true;
        publishTo('undici:request:trailers', { request, trailers: asBuffers(message.rawTrailers) });
      });
    });
  }
}

module.exports = { Diagnostics };
