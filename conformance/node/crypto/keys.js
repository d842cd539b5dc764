// about: Keys are read and written in PEM, DER and JWK, with or without a passphrase
// order: fixed
const crypto = require('crypto');
const util = require('util');
const keys = require('./res/test-keys.json');
const { attempt, short } = require('./res/attempt.js');

for (const name of ['rsa', 'ec', 'ed25519']) {
  const own = crypto.createPrivateKey(keys[name]);
  for (const key of [own, crypto.createPublicKey(own)]) {
    console.log(key, key.type, key.asymmetricKeyType, key.asymmetricKeyDetails, util.types.isKeyObject(key));
    const create = key === own ? crypto.createPrivateKey : crypto.createPublicKey;
    for (const format of ['pem', 'der', 'jwk']) {
      for (const type of format === 'jwk' ? [undefined] : ['pkcs1', 'pkcs8', 'sec1', 'spki']) {
        attempt(`${format} ${type}`, () => {
          const output = key.export({ format, type });
          return [short(JSON.stringify(output)), create({ key: output, format, type }).equals(key)];
        });
      }
    }
    console.log(util.isDeepStrictEqual(structuredClone(key), key), name === 'ec' && util.isDeepStrictEqual(key, crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' })[`${key.type}Key`]));
  }
}
for (const name of ['rsa', 'ec']) {
  for (const passphrase of ['secret', undefined]) {
    attempt(name, () => crypto.createPrivateKey({ key: keys[`${name}Locked`], passphrase }).equals(crypto.createPrivateKey(keys[name])));
  }
  for (const type of ['pkcs8', name === 'rsa' ? 'pkcs1' : 'sec1']) {
    const key = crypto.createPrivateKey(keys[name]).export({ format: 'pem', type, cipher: 'aes-256-cbc', passphrase: 'x' });
    console.log(key.split('\n')[0], key.length, crypto.createPrivateKey({ key, passphrase: 'x' }).type);
  }
}
attempt('wrong', () => crypto.createPrivateKey({ key: keys.ecLocked, passphrase: 'wrong' }));
attempt('junk', () => crypto.createPublicKey('junk'));
attempt('public', () => crypto.createPrivateKey(keys.leaf));
attempt('CRLF', () => crypto.createPrivateKey(`Bag\r\n${keys.ec.replaceAll('\n', '\r\n')}`).type);
attempt('secret', () => crypto.createPublicKey(crypto.createSecretKey('x')));
attempt('off the curve', () => crypto.createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x: 'AQ', y: 'AQ' } }));
