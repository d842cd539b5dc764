'use strict';
// `node:_http_common`. Packages that intercept requests, such as nock and msw, parse them with its `HTTPParser`.

const { asBuffer } = require('./buffer/bytes.js');
const native = require('./http.native');
const { TOKEN, isOneLine } = require('./http/fields.js');
const { FLAGS, Parser } = require('./http/parser.js');
const { absentModule } = require('./modules/absent.js');

const methods = native.methods();

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;
  static kOnExecute = 5;
  static kOnTimeout = 6;
  static kLenientNone = 0;
  static kLenientAll = 1023;

  /** @type {Parser | undefined} */
  #parser;

  /** @param {number} type @param {unknown} _resource @param {number} [maxHeaderSize] @param {number} [leniency] */
  initialize(type, _resource, maxHeaderSize, leniency) {
    const isRequest = type === HTTPParser.REQUEST;
    const options = { maxHeaderSize, insecureHTTPParser: Boolean(leniency), maxHeadersCount: 0 };
    this.#parser = new Parser(isRequest ? 'requestHead' : 'responseHead', options, {
      onHead: ([first, text, major, minor, flags], fields) => {
        const upgrades = (flags & FLAGS.upgrades) !== 0;
        const start = isRequest
          ? [methods.indexOf(`${first}`), text, undefined, undefined]
          : [undefined, undefined, first, text];
        this.#call(HTTPParser.kOnMessageBegin);
        const next = this.#call(
          HTTPParser.kOnHeadersComplete,
          major,
          minor,
          fields,
          ...start,
          upgrades,
          (flags & FLAGS.keepsAlive) !== 0,
        );
        if (upgrades || next === 2) return 'upgrade';
        return next === 1 ? 'bodiless' : 'body';
      },
      onBody: (chunk) => this.#call(HTTPParser.kOnBody, chunk),
      onComplete: (trailers) => {
        if (trailers?.length) this.#call(HTTPParser.kOnHeaders, trailers, '');
        this.#call(HTTPParser.kOnMessageComplete);
      },
    });
  }

  /** @param {number} slot @param {unknown[]} args */
  #call(slot, ...args) {
    return /** @type {any} */ (this)[slot]?.(...args);
  }

  /** Gives the number of bytes parsed, or an error. @param {Uint8Array} bytes */
  execute(bytes) {
    return this.#parser?.feed(asBuffer(new Uint8Array(bytes))) ?? bytes.length - (this.#parser?.rest?.length ?? 0);
  }

  finish() {
    return this.#parser?.finish();
  }

  close() {
    this.#parser?.stop();
  }

  // A parser here holds nothing outside the heap, and is in no server's list.
  free() {}
  remove() {}
}

module.exports = {
  ...absentModule('_http_common'),
  HTTPParser,
  methods,
  parsers: { max: 1000 },
  CRLF: '\r\n',
  chunkExpression: /(?:^|\W)chunked(?:$|\W)/i,
  continueExpression: /(?:^|\W)100-continue(?:$|\W)/i,
  /** @param {string} text */
  _checkIsHttpToken: (text) => TOKEN.test(text),
  /** @param {string} text */
  _checkInvalidHeaderChar: (text) => !isOneLine(text),
};
