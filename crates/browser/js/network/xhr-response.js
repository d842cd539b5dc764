'use strict';
// What an XMLHttpRequest has received so far, in each of the forms that it can show.

const { concatBytes } = require('#web/bytes.js');
const { decodeUtf8 } = require('#web/encoding.native');
const { charsetOf, decodeAs } = require('./text.js');

class Received {
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {{ value: unknown } | undefined} The same object is shown every time. */
  #parsed;
  #overriddenType;
  length = 0;

  /**
   * @param {import('./fetching.js').FetchResponse} response
   * @param {() => string | undefined} overriddenType
   */
  constructor(response, overriddenType) {
    this.response = response;
    this.#overriddenType = overriddenType;
  }

  /** @param {Uint8Array} chunk */
  add(chunk) {
    this.#chunks.push(chunk);
    this.length += chunk.length;
  }

  /** Undefined unless the response states its length. */
  get total() {
    const { url, headers, chunks } = this.response;
    const stated = url.startsWith('data:') ? chunks?.[0].length : Number(headers.get('content-length'));
    return stated && stated >= this.length ? stated : undefined;
  }

  get #statedType() {
    return this.response.headers.get('content-type') ?? '';
  }

  get #essence() {
    return (this.#overriddenType() ?? this.#statedType).split(';')[0].trim().toLowerCase() || 'text/xml';
  }

  get text() {
    return decodeAs(concatBytes(this.#chunks), charsetOf(this.#overriddenType() ?? ''), charsetOf(this.#statedType));
  }

  /** @param {string} responseType Any but `text`. The empty one asks for an XML document. */
  as(responseType) {
    // Unlike the standard, Chromium parses JSON anew at each read.
    if (responseType === 'json') return this.#parse(responseType);
    this.#parsed ??= { value: this.#parse(responseType) };
    return this.#parsed.value;
  }

  /** @param {string} responseType */
  #parse(responseType) {
    const bytes = concatBytes(this.#chunks);
    if (responseType === 'arraybuffer') return bytes.buffer;
    if (responseType === 'blob') return new (require('#web/blob.js').Blob)([bytes], { type: this.#essence });
    if (responseType !== 'json') return this.#parseDocument(responseType === 'document');
    try {
      return JSON.parse(decodeUtf8(bytes));
    } catch {
      return null;
    }
  }

  /** @param {boolean} mayBeHtml */
  #parseDocument(mayBeHtml) {
    const essence = this.#essence;
    const isXml = /[/+]xml$/.test(essence);
    if (!this.length || !(isXml || (mayBeHtml && essence === 'text/html'))) return null;
    const { DOMParser } = require('../tree/xml.js');
    const parsed = new DOMParser().parseFromString(this.text, isXml ? 'application/xml' : essence);
    return isXml && /** @type {any} */ (parsed).querySelector('parsererror') ? null : parsed;
  }
}

module.exports = { Received };
