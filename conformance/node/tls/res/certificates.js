// Makes certificates with new keys, so that none has to be stored.
const { generateKeyPairSync, sign } = require('node:crypto');

function der(tag, ...parts) {
  const contents = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = contents;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), contents]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const nameOf = (name) => sequence(der(0x31, sequence(oid('550403'), der(0x0c, name))));
const startOf = (year) => (year < 2050 ? der(0x17, `${`${year}`.slice(2)}0101000000Z`) : der(0x18, `${year}0101000000Z`));
const extension = (hex, value) => sequence(oid(hex), der(0x04, value));
const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));

/** Gives `key` and `cert` in PEM. With no issuer, the certificate signs itself. */
function certify(name, { issuer, isAuthority = false, from = 2000, to = 2200, signer = issuer } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const extensions = isAuthority
    ? extension('551d13', sequence(der(0x01, [0xff])))
    : extension('551d11', sequence(der(0x82, name)));
  const body = sequence(
    der(0xa0, der(0x02, [2])),
    der(0x02, [1]),
    ECDSA_WITH_SHA256,
    nameOf(issuer?.name ?? name),
    sequence(startOf(from), startOf(to)),
    nameOf(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(extensions)),
  );
  const whole = sequence(body, ECDSA_WITH_SHA256, der(0x03, [0], sign('sha256', body, signer?.key ?? key)));
  const lines = whole.toString('base64').replace(/.{1,64}/g, '$&\n');
  return { name, key, cert: `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n` };
}

module.exports = { certify };
