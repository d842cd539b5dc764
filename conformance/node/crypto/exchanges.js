// about: Diffie-Hellman over primes and curves, encryption with RSA, and primes
// order: fixed
const crypto = require('crypto');
const keys = require('./res/test-keys.json');
const { attempt, short } = require('./res/attempt.js');

for (const number of [1, 2, 5, 14, 15, 16, 17, 18]) console.log(short(crypto.getDiffieHellman(`modp${number}`).getPrime()));
const group = crypto.getDiffieHellman('modp2');
const own = crypto.createDiffieHellman(group.getPrime(), 2).setPrivateKey('0123', 'hex');
console.log(own.verifyError, short(own.generateKeys()), own.computeSecret(group.generateKeys()).equals(group.computeSecret(own.getPublicKey())));
attempt('small', () => own.computeSecret(Buffer.of(1)));
for (const curve of ['prime256v1', 'secp256k1', 'secp384r1', 'secp521r1']) {
  const [one, other] = ['05', '0707'].map((secret) => crypto.createECDH(curve).setPrivateKey(secret, 'hex'));
  const forms = ['compressed', 'hybrid', 'uncompressed'].map((form) => other.getPublicKey(null, form));
  console.log(forms.map(short).join(), forms.map((point) => short(one.computeSecret(point))).join());
  attempt('point', () => one.computeSecret(Buffer.of(4, 1, 1)));
}
const [a, b] = [0, 1].map(() => crypto.generateKeyPairSync('x25519'));
console.log(crypto.diffieHellman({ ...a, publicKey: b.publicKey }).equals(crypto.diffieHellman({ ...b, publicKey: a.publicKey })));

const data = Buffer.from('message');
for (const options of [{}, { oaepHash: 'sha256', oaepLabel: data }, { padding: 1 }]) {
  console.log(`${crypto.privateDecrypt({ key: keys.rsa, ...options }, crypto.publicEncrypt({ key: keys.authority, ...options }, data))}`);
}
console.log(short(crypto.publicEncrypt({ key: keys.rsa, padding: 3 }, Buffer.alloc(256, 1))));
console.log(short(crypto.privateEncrypt(keys.rsa, data)), `${crypto.publicDecrypt(keys.authority, crypto.privateEncrypt(keys.rsa, data))}`);
attempt('long', () => crypto.publicEncrypt(keys.rsa, Buffer.alloc(256)));
attempt('junk', () => crypto.privateDecrypt(keys.rsa, Buffer.alloc(256, 1)));

console.log([0n, 1n, 2n, 561n, 2n ** 127n - 1n].map((number) => crypto.checkPrimeSync(number)));
const safe = crypto.generatePrimeSync(40, { safe: true, bigint: true });
console.log(safe.toString(2).length, crypto.checkPrimeSync(safe >> 1n), crypto.generatePrimeSync(40, { add: 12n, rem: 11n, bigint: true }) % 12n);
crypto.generatePrime(64, (error, prime) => crypto.checkPrime(prime, (...results) => console.log(error, ...results)));
