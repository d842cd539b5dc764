'use strict';
// The messages of DNS (RFC 1035), and each kind of record as Node shows it.

const { Buffer } = require('../buffer.js');
const { parseAddress } = require('../net.native');

/** @typedef {InstanceType<typeof Buffer>} Bytes */

/** @type {Record<string, number>} */
const TYPES = {
  A: 1,
  NS: 2,
  CNAME: 5,
  SOA: 6,
  PTR: 12,
  MX: 15,
  TXT: 16,
  AAAA: 28,
  SRV: 33,
  NAPTR: 35,
  TLSA: 52,
  ANY: 255,
  CAA: 257,
};
const [RECURSION_DESIRED, INTERNET, HEADER_SIZE] = [0x100, 1, 12];

/** Gives nothing if the name cannot be written. @param {number} id @param {string} name @param {string} type */
function writeQuery(id, name, type) {
  const labels =
    name === '' || name === '.'
      ? []
      : name
          .replace(/\.$/, '')
          .split('.')
          .map((label) => Buffer.from(label));
  if (name.length > 254 || labels.some(({ length }) => length === 0 || length > 63)) return undefined;
  const words = (/** @type {number[]} */ ...numbers) => Buffer.from(numbers.flatMap((number) => [number >> 8, number]));
  const question = labels.flatMap((label) => [Uint8Array.of(label.length), label]);
  return Buffer.concat([
    words(id, RECURSION_DESIRED, 1, 0, 0, 0),
    ...question,
    Uint8Array.of(0),
    words(TYPES[type], INTERNET),
  ]);
}

/** Each method throws a RangeError at the end of the message. */
class Reader {
  /** @param {Bytes} bytes @param {number} at */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @param {number} count */
  take(count) {
    if (count < 0 || this.at + count > this.bytes.length) throw new RangeError('The message is cut short');
    return this.bytes.subarray(this.at, (this.at += count));
  }

  /** @param {number} size */
  number(size) {
    return this.take(size).readUIntBE(0, size);
  }

  text() {
    return this.take(this.number(1)).toString('latin1');
  }

  /** A pointer must lead back before the start of its name, so that none can loop. @returns {string} */
  name() {
    const [labels, start] = [/** @type {string[]} */ ([]), this.at];
    for (let length; (length = this.number(1)) > 0;) {
      if (length < 0xc0) labels.push(this.take(length).toString('latin1'));
      else {
        const target = ((length & 0x3f) << 8) | this.number(1);
        if (target >= start) throw new RangeError('A name points forward');
        labels.push(new Reader(this.bytes, target).name());
        break;
      }
    }
    return labels.filter(Boolean).join('.');
  }
}

/** @type {Record<string, (reader: Reader, end: number) => any>} */
const RECORDS = {
  A: (reader) => reader.take(4).join('.'),
  AAAA: (reader) =>
    parseAddress(
      reader
        .take(16)
        .toString('hex')
        .replace(/....\B/g, '$&:'),
    )?.[0],
  NS: (reader) => reader.name(),
  CNAME: (reader) => reader.name(),
  PTR: (reader) => reader.name(),
  MX(reader) {
    const priority = reader.number(2);
    return { exchange: reader.name(), priority };
  },
  TXT(reader, end) {
    const entries = [];
    while (reader.at < end) entries.push(reader.text());
    return entries;
  },
  SRV(reader) {
    const [priority, weight, port] = [2, 2, 2].map((size) => reader.number(size));
    return { name: reader.name(), port, priority, weight };
  },
  SOA(reader) {
    const [nsname, hostmaster] = [reader.name(), reader.name()];
    const [serial, refresh, retry, expire, minttl] = [4, 4, 4, 4, 4].map((size) => reader.number(size));
    return { nsname, hostmaster, serial, refresh, retry, expire, minttl };
  },
  NAPTR(reader) {
    const [order, preference] = [reader.number(2), reader.number(2)];
    return {
      flags: reader.text(),
      service: reader.text(),
      regexp: reader.text(),
      replacement: reader.name(),
      order,
      preference,
    };
  },
  TLSA: (reader, end) => ({
    certUsage: reader.number(1),
    selector: reader.number(1),
    match: reader.number(1),
    data: new Uint8Array(reader.take(end - reader.at)).buffer,
  }),
  CAA: (reader, end) => ({
    critical: reader.number(1),
    [reader.text()]: reader.take(end - reader.at).toString('latin1'),
  }),
};

/** Gives nothing if the message is malformed. @param {Bytes} bytes */
function readAnswers(bytes) {
  try {
    const reader = new Reader(bytes, HEADER_SIZE);
    for (let count = bytes.readUInt16BE(4); count > 0; count--) {
      reader.name();
      reader.take(4);
    }
    const answers = [];
    for (let count = bytes.readUInt16BE(6); count > 0; count--) {
      reader.name();
      const [number, , ttl, length] = [2, 2, 4, 2].map((size) => reader.number(size));
      const [type, start] = [Object.keys(RECORDS).find((name) => TYPES[name] === number), reader.at];
      reader.take(length);
      if (type) answers.push({ type, ttl, value: RECORDS[type](new Reader(bytes, start), reader.at) });
    }
    return answers;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

module.exports = { TYPES, readAnswers, writeQuery };
