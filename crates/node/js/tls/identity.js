'use strict';
// `tls.checkServerIdentity`: whether a certificate is for a host (RFC 6125).

const { codedError } = require('../internal/errors.js');
const { parseAddress } = require('../net.native');

/** @param {string} name */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split('.');

/** A wildcard may stand only in the first of at least three labels. @param {string} host @param {string} pattern */
function matches(host, pattern) {
  const [[own, ...ownRest], [first, ...rest]] = [labelsOf(host), labelsOf(pattern)];
  if (
    [first, ...rest].some((label) => !/^[!-\x7f]+$/.test(label)) ||
    `${rest}` !== `${ownRest}` ||
    rest.length !== ownRest.length
  )
    return false;
  const [prefix, suffix, ...more] = first.split('*');
  if (suffix === undefined || first.includes('xn--')) return own === first;
  return (
    more.length === 0 &&
    rest.length >= 2 &&
    own.length >= first.length - 1 &&
    own.startsWith(prefix) &&
    own.endsWith(suffix)
  );
}

/** The values of one kind. One that holds a comma is written as JSON. @param {string} list @param {string} kind */
function altNamesOf(list, kind) {
  const entries = list.match(/(?:"(?:[^"\\]|\\.)*"|(?!, )[^"])+(?:, |$)/g) ?? [];
  const values = entries
    .filter((entry) => entry.startsWith(kind))
    .map((entry) => entry.slice(kind.length).replace(/, $/, ''));
  return values.map((value) => (value.startsWith('"') ? JSON.parse(value) : value));
}

/** @param {string} host @param {{ subject?: { CN?: string | string[] }, subjectaltname?: string }} certificate */
function mismatch(host, { subject, subjectaltname = '' }) {
  const [names, address] = [altNamesOf(subjectaltname, 'DNS:'), parseAddress(host)];
  if (address) {
    const listed = altNamesOf(subjectaltname, 'IP Address:').map((each) => parseAddress(each)?.[0]);
    return !listed.includes(address[0]) && `IP: ${host} is not in the cert's list: ${listed.join(', ')}`;
  }
  if (names.length > 0)
    return (
      !names.some((name) => matches(host, name)) && `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`
    );
  if (!subject?.CN) return 'Cert does not contain a DNS name';
  return ![subject.CN].flat().some((name) => matches(host, name)) && `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

/** @param {unknown} hostname @param {Parameters<typeof mismatch>[1]} cert */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = mismatch(host, cert);
  if (!reason) return undefined;
  const error = codedError(
    Error,
    'ERR_TLS_CERT_ALTNAME_INVALID',
    `Hostname/IP does not match certificate's altnames: ${reason}`,
  );
  return Object.assign(error, { reason, host, cert });
}

module.exports = { checkServerIdentity };
