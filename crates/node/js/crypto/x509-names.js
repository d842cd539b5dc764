'use strict';
// The names in a certificate: how OpenSSL prints them, and how it matches them with a host, a mailbox or an address.

const { Buffer } = require('../buffer.js');

/** @import { Fields, GeneralName, Name } from './keys.native' */
/** @typedef {{ subject: string, wildcards: boolean, partialWildcards: boolean, multiLabelWildcards: boolean, singleLabelSubdomains: boolean }} Rules */

/** @type {Record<string, string>} */
const SHORT_NAMES = {
  '2.5.4.3': 'CN',
  '2.5.4.4': 'SN',
  '2.5.4.5': 'serialNumber',
  '2.5.4.6': 'C',
  '2.5.4.7': 'L',
  '2.5.4.8': 'ST',
  '2.5.4.9': 'street',
  '2.5.4.10': 'O',
  '2.5.4.11': 'OU',
  '2.5.4.12': 'title',
  '2.5.4.13': 'description',
  '2.5.4.15': 'businessCategory',
  '2.5.4.17': 'postalCode',
  '2.5.4.41': 'name',
  '2.5.4.42': 'GN',
  '2.5.4.43': 'initials',
  '2.5.4.46': 'dnQualifier',
  '2.5.4.97': 'organizationIdentifier',
  '0.9.2342.19200300.100.1.1': 'UID',
  '0.9.2342.19200300.100.1.25': 'DC',
  '1.2.840.113549.1.9.1': 'emailAddress',
  '1.2.840.113549.1.9.2': 'unstructuredName',
  '1.3.6.1.4.1.311.60.2.1.1': 'jurisdictionL',
  '1.3.6.1.4.1.311.60.2.1.2': 'jurisdictionST',
  '1.3.6.1.4.1.311.60.2.1.3': 'jurisdictionC',
  '1.3.6.1.5.5.7.48.1': 'OCSP',
  '1.3.6.1.5.5.7.48.2': 'CA Issuers',
};

/** @type {Record<string, string>} */
const OTHER_NAMES = {
  '1.3.6.1.4.1.311.20.2.3': 'UPN',
  '1.3.6.1.5.5.7.8.5': 'XmppAddr',
  '1.3.6.1.5.5.7.8.7': 'SRVName',
  '1.3.6.1.5.5.7.8.8': 'NAIRealm',
  '1.3.6.1.5.5.7.8.9': 'SmtpUTF8Mailbox',
};

/** @param {string} oid */
const shortName = (oid) => SHORT_NAMES[oid] ?? oid;

/** @param {string} character @param {number} digits */
const hexOf = (character, digits) => character.charCodeAt(0).toString(16).padStart(digits, '0');

/** As RFC 2253 has it. @param {string} value */
const escapeValue = (value) => value.replace(/[,+"\\<>;]|^[# ]| $/g, '\\$&');

/** @param {Name} name */
function printName(name) {
  /** @param {string} value */
  const escape = (value) =>
    escapeValue(value).replace(/[^ -~\x80-\uffff]/g, (control) => `\\${hexOf(control, 2).toUpperCase()}`);
  return (
    name.map((set) => set.map(([oid, value]) => `${shortName(oid)}=${escape(value)}`).join(' + ')).join('\n') ||
    undefined
  );
}

/** Quotes a text that could be mistaken for several names. @param {string} text */
function quoteIfUnsafe(text) {
  if (!/["\\,']|[^ -~\x80-\uffff]/.test(text)) return text;
  return `"${text.replace(/["\\]/g, '\\$&').replace(/,|[^ -~\x80-\uffff]/g, (unsafe) => `\\u${hexOf(unsafe, 4)}`)}"`;
}

/** @param {number[]} bytes */
function printAddress(bytes) {
  if (bytes.length === 4) return bytes.join('.');
  if (bytes.length !== 16) return `<invalid length=${bytes.length}>`;
  return Array.from({ length: 8 }, (_, index) =>
    (bytes[2 * index] * 256 + bytes[2 * index + 1]).toString(16).toUpperCase(),
  ).join(':');
}

/** @param {GeneralName} name @param {(text: string) => string} quote */
function printValue([kind, value], quote = quoteIfUnsafe) {
  if (kind === 'IP Address') return printAddress(value);
  if (kind === 'othername')
    return OTHER_NAMES[value[0]] ? quote(`${OTHER_NAMES[value[0]]}:${value[1]}`) : '<unsupported>';
  if (kind !== 'DirName') return quote(value);
  const sets = /** @type {Name} */ (value).map((set) =>
    set
      .map(([oid, text]) => `${shortName(oid)}=${escapeValue(text)}`)
      .reverse()
      .join('+'),
  );
  return quote(sets.reverse().join(','));
}

/** Names that OpenSSL takes for the same one give the same text. @param {Name} name */
const canonicalName = (name) =>
  JSON.stringify(name.map((set) => set.map(([oid, value]) => [oid, value.trim().replace(/\s+/g, ' ').toLowerCase()])));

/** The alternative names of a kind, and the subject's own if the rules allow. @param {Fields} fields @param {string} kind @param {string} attribute @param {Rules} rules */
function candidates(fields, kind, attribute, { subject }) {
  const names = (fields.altNames ?? []).filter(([each]) => each === kind).map(([, value]) => `${value}`);
  if (subject === 'never' || (subject === 'default' && names.length > 0)) return names;
  return [
    ...names,
    ...fields.subject
      .flat()
      .filter(([oid]) => shortName(oid) === attribute)
      .map(([, value]) => value),
  ];
}

/** Both are in lower case. @param {string} pattern @param {string} host @param {Rules} rules */
function matchesHost(pattern, host, rules) {
  if (host.length > 1 && host[0] === '.') {
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && pattern.slice(0, -host.length).includes('.'));
  }
  // One star, at either end of the first label, and at least two more labels.
  const [, before, after, rest] =
    /^([a-z\d-]*)\*([a-z\d-]*)((?:\.[a-z\d](?:[a-z\d-]*[a-z\d])?){2,})$/.exec(pattern) ?? [];
  const isPartial = Boolean(before || after);
  if (
    !rules.wildcards ||
    !rest ||
    (before && after) ||
    before.startsWith('xn--') ||
    (isPartial && !rules.partialWildcards)
  ) {
    return pattern === host;
  }
  const suffix = after + rest;
  if (host.length < before.length + suffix.length || !host.startsWith(before) || !host.endsWith(suffix)) return false;
  const middle = host.slice(before.length, -suffix.length);
  if (isPartial) return !host.startsWith('xn--') && /^(?:\*|[a-z\d-]*)$/.test(middle);
  return (rules.multiLabelWildcards ? /^(?:\*|[a-z\d.-]+)$/ : /^(?:\*|[a-z\d-]+)$/).test(middle);
}

/** The name that matches. @param {Fields} fields @param {string} host @param {Rules} rules */
const findHost = (fields, host, rules) =>
  candidates(fields, 'DNS', 'CN', rules).find((name) => matchesHost(name.toLowerCase(), host.toLowerCase(), rules));

/** @param {Fields} fields @param {string} email @param {Rules} rules */
function hasEmail(fields, email, rules) {
  /** @param {string} text */
  const canonical = (text) => text.replace(/@[^@]*$/, (domain) => domain.toLowerCase());
  return candidates(fields, 'email', 'emailAddress', rules).some((name) => canonical(name) === canonical(email));
}

/** @param {Fields} fields @param {string} address A valid one. */
function hasAddress(fields, address) {
  /** @param {string} text */
  const canonical = (text) => (text.includes(':') ? new (require('#web/url.js').URL)(`http://[${text}]`).host : text);
  const addresses = (fields.altNames ?? []).filter(
    ([kind, bytes]) => kind === 'IP Address' && [4, 16].includes(bytes.length),
  );
  return addresses.some(([, bytes]) => canonical(printAddress(bytes)) === canonical(address));
}

/** @param {ArrayLike<number>} bytes */
const upperHex = (bytes) => Buffer.from(Uint8Array.from(bytes)).toString('hex').toUpperCase();

module.exports = { canonicalName, findHost, hasAddress, hasEmail, printName, printValue, shortName, upperHex };
