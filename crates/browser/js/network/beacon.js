'use strict';
// https://w3c.github.io/beacon/#sendbeacon-method

const { serialize } = require('#web/fetch/body.js');
const { resolveHref } = require('#web/url.js');
const { interfaceOf, isObject, typeError } = require('#web/webidl.js');
const { startFetch } = require('./fetching.js');

const MAX_BYTES = 65536;

/**
 * @param {unknown} address
 * @param {unknown} data
 * @returns {boolean} whether it was sent
 */
function sendBeacon(address, data) {
  const member = 'Navigator.sendBeacon';
  const url = resolveHref(address);
  if (!url) throw typeError(member, 'The URL argument is ill-formed or unsupported.');
  if (!/^https?:/.test(url)) throw typeError(member, 'Beacons are only supported over HTTP(S).');
  if (isObject(data) && interfaceOf(data) === 'ReadableStream') {
    throw typeError(member, 'sendBeacon cannot have a ReadableStream body.');
  }
  const { bytes, type } = serialize(data ?? '');
  if (bytes.length > MAX_BYTES) return false;
  try {
    startFetch(
      { method: 'POST', url, headers: type ? [['content-type', type]] : [], body: bytes },
      { credentials: 'include' },
      () => {},
    );
  } catch {
    // No fixture answers for this host. The run reports that, but a page never learns the result of a beacon.
  }
  return true;
}

module.exports = { sendBeacon };
