'use strict';
// Forms as bytes: https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data

const { File, blobContents } = require('../blob.js');
const { concatBytes } = require('../bytes.js');
const { decodeUtf8, encodeUtf8 } = require('../encoding.native');
const { FormData } = require('../form-data.js');
const host = require('../host.js');
const { fillRandom } = require('../runtime.native');

const BLANK_LINE = encodeUtf8('\r\n\r\n');

/** @param {string} text */
const withCrLf = (text) => text.replace(/\r\n|\r|\n/g, '\r\n');
/** @param {string} text */
const quote = (text) => `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;
/** @param {string} text */
const unquote = (text) => (host.unescapesFormNames ? text.replace(/%0A|%0D|%22/gi, decodeURIComponent) : text);

function newBoundary() {
  const [prefix, length] = host.formBoundary;
  const noise = new Uint8Array(length);
  fillRandom(noise);
  return `----${prefix}${Array.from(noise, (byte) => byte % 10).join('')}`;
}

/** @param {import('../form-data.js').Entry[]} entries */
function encodeMultipart(entries) {
  const boundary = newBoundary();
  const parts = entries.flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrLf(name))}`;
    if (typeof value === 'string') return encodeUtf8(`${head}\r\n\r\n${withCrLf(value)}\r\n`);
    const { bytes, type } = /** @type {{ bytes: Uint8Array, type: string }} */ (blobContents(value));
    const about = `; filename=${quote(value.name)}\r\nContent-Type: ${type || 'application/octet-stream'}`;
    return [encodeUtf8(`${head}${about}\r\n\r\n`), bytes, encodeUtf8('\r\n')];
  });
  const bytes = concatBytes([...parts, encodeUtf8(`--${boundary}--\r\n`)]);
  return { bytes, type: `multipart/form-data; boundary=${boundary}` };
}

/**
 * @param {Uint8Array} bytes
 * @param {Uint8Array} needle
 * @param {number} from
 */
function search(bytes, needle, from) {
  let start = bytes.indexOf(needle[0], from);
  while (start >= 0 && !needle.every((byte, offset) => bytes[start + offset] === byte)) {
    start = bytes.indexOf(needle[0], start + 1);
  }
  return start;
}

/**
 * @param {string} header
 * @param {string} name
 */
function parameterOf(header, name) {
  const parameters = header.matchAll(/;\s*([^=;\s]+)=(?:"([^"]*)"|([^;\s]*))/g);
  const found = parameters.find((match) => match[1].toLowerCase() === name);
  return found && (found[2] ?? found[3]);
}

/**
 * @param {Uint8Array} part
 * @param {InstanceType<typeof FormData>} form
 * @returns {boolean} whether the part was well formed
 */
function addPart(part, form) {
  const headEnd = search(part, BLANK_LINE, 0);
  if (headEnd < 0) return false;
  const head = decodeUtf8(part.subarray(0, headEnd));
  const disposition = /^content-disposition:\s*form-data(.*)$/im.exec(head)?.[1] ?? '';
  const [name, filename] = ['name', 'filename'].map((key) => parameterOf(disposition, key));
  if (name === undefined) return false;
  const bytes = part.subarray(headEnd + BLANK_LINE.length);
  const type = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? 'text/plain';
  form.append(
    unquote(name),
    filename === undefined ? decodeUtf8(bytes) : new File([bytes], unquote(filename), { type }),
  );
  return true;
}

/**
 * @param {Uint8Array} body
 * @param {string} boundary
 */
function decodeMultipart(body, boundary) {
  const form = new FormData();
  const delimiter = encodeUtf8(`\r\n--${boundary}`);
  // The first delimiter need not follow a line break.
  const bytes = concatBytes([delimiter.subarray(0, 2), body]);
  for (let found = search(bytes, delimiter, 0); found >= 0;) {
    const start = found + delimiter.length;
    if (decodeUtf8(bytes.subarray(start, start + 2)) === '--') return form;
    found = search(bytes, delimiter, start);
    if (found >= 0 && !addPart(bytes.subarray(start, found), form)) break;
  }
  return undefined;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} contentType
 */
function decodeForm(bytes, contentType) {
  const essence = contentType.split(';')[0].trim().toLowerCase();
  if (essence === 'application/x-www-form-urlencoded') {
    const form = new FormData();
    // The `&` keeps a leading `?` from being dropped.
    const pairs = new (require('../url-search-params.js').URLSearchParams)(`&${decodeUtf8(bytes)}`);
    for (const [name, value] of /** @type {Iterable<string[]>} */ (/** @type {unknown} */ (pairs)))
      form.append(name, value);
    return form;
  }
  const isMultipart = essence === 'multipart/form-data';
  const boundary = isMultipart && parameterOf(contentType, 'boundary');
  const form = boundary && decodeMultipart(bytes, boundary);
  if (form) return form;
  const inNode = isMultipart
    ? 'Failed to parse body as FormData.'
    : 'Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".';
  throw new TypeError(host.pickMessage('Failed to fetch', inNode));
}

module.exports = { decodeForm, encodeMultipart };
