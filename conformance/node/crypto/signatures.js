// about: Each kind of key signs and verifies, whole or in pieces, and a callback comes through the thread pool
// order: fixed
const crypto = require('crypto');
const { promisify } = require('util');
const keys = require('./res/test-keys.json');
const { attempt, short } = require('./res/attempt.js');

const data = Buffer.from('message');
for (const hash of ['md5', 'sha1', 'RSA-SHA256', 'sha512', 'sha3-256', 'rmd160']) {
  console.log(hash, short(crypto.sign(hash, data, keys.rsa)), short(crypto.createSign(hash).update('mess').update('age').sign(keys.rsa, 'hex')));
}
console.log(['blake2b512', 'blake2s256', 'ripemd160'].map((hash) => short(crypto.createHmac(hash, 'key').update(crypto.hash(hash, data)).digest())));
console.log(short(crypto.sign(null, data, keys.ed25519)));
const pss = { key: keys.rsa, padding: crypto.constants.RSA_PKCS1_PSS_PADDING };
console.log(short(crypto.sign('sha256', data, { ...pss, saltLength: 0 })));
for (const made of [undefined, -1, 5]) {
  const signature = crypto.sign('sha256', data, { ...pss, saltLength: made });
  console.log([undefined, -1, 5, 222].map((saltLength) => crypto.verify('sha256', data, { ...pss, saltLength }, signature)));
}
attempt('hash', () => crypto.sign('sha256', data, keys.ed25519));
attempt('pieces', () => crypto.createSign('sha256').sign(keys.ed25519));
attempt('salt', () => crypto.sign('sha256', data, { ...pss, saltLength: 223 }));

(async () => {
  const curves = ['P-256', 'secp256k1', 'P-384', 'secp521r1'].map((namedCurve) => ['ec', { namedCurve }]);
  const rsa = [['rsa', { modulusLength: 1024, publicExponent: 3 }], ['rsa-pss', { modulusLength: 1024, hashAlgorithm: 'sha256' }]];
  for (const [type, options] of [...rsa, ...curves, ['ed25519']]) {
    const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)(type, options);
    const [hash, dsaEncoding] = [type === 'ed25519' ? null : 'sha256', 'ieee-p1363'];
    const signature = await promisify(crypto.sign)(hash, data, { key: privateKey, dsaEncoding });
    console.log(publicKey.asymmetricKeyType, publicKey.asymmetricKeyDetails, signature.length);
    for (const text of ['message', 'other']) {
      console.log(await promisify(crypto.verify)(hash, Buffer.from(text), { key: publicKey, dsaEncoding }, signature));
    }
    console.log(crypto.verify(hash, data, publicKey, crypto.sign(hash, data, privateKey)), crypto.verify(hash, data, publicKey, data));
  }
  const pair = () => crypto.generateKeyPairSync('rsa', { modulusLength: 512 }).publicKey;
  console.log(pair().equals(pair()));
  crypto.sign('sha256', data, keys.ed25519, (error) => console.log(error.code));
  process.nextTick(console.log, 'tick');
})();
