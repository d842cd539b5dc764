// about: Hashes, HMACs and derived keys have OpenSSL's values, names and errors, and a hash is also a stream.
// order: fixed
const crypto = require('node:crypto');

const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};

for (const name of ['md5', 'SHA1', 'sha-224', 'RSA-SHA256', 'sha384', 'sha512', 'sha512-256', 'sha3-256']) {
  console.log(name, crypto.createHash(name).update('é').update('6162', 'hex').digest('base64url'));
  console.log(crypto.createHmac(name, 'k'.repeat(200)).update(new Uint16Array([1, 2])).digest('hex').slice(0, 20));
}
const hash = crypto.createHash('sha1').update('a');
console.log(hash.copy().update('b').digest('hex'), hash.digest(), crypto.hash('sha1', 'ab'));
attempt(() => hash.digest());
attempt(() => hash.update('c'));
const hmac = crypto.createHmac('md5', crypto.createSecretKey('key'));
console.log(hmac.digest('hex'), hmac.digest());
attempt(() => crypto.createHash('nothing'));
attempt(() => crypto.createHash('md5').update(1));
attempt(() => crypto.createHmac('nothing', ''));
attempt(() => crypto.pbkdf2Sync('p', 's', 3, 40, 'sha1').toString('hex'));
attempt(() => crypto.pbkdf2Sync('p', 's', 0, 40, 'sha1'));
attempt(() => crypto.pbkdf2Sync('p', 's', 1, 40));
attempt(() => crypto.scryptSync('p', 's', 8, { N: 16, r: 2, p: 3 }).toString('hex'));
attempt(() => crypto.scryptSync('p', 's', 8, { N: 3 }));
attempt(() => crypto.scryptSync('p', 's', 8, { N: 2 ** 20 }));
attempt(() => Buffer.from(crypto.hkdfSync('sha1', 'k', 's', 'i', 30)).toString('hex'));
attempt(() => crypto.timingSafeEqual(Buffer.from('ab'), new Uint16Array([0x6261])));
attempt(() => crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('a')));
attempt(() => crypto.randomBytes(-1));
attempt(() => crypto.randomInt(3, 3));
attempt(() => crypto.randomFillSync(new Uint32Array(2), 1, 2));
console.log(crypto.randomInt(7, 8), /^[\da-f]{8}-[\da-f]{4}-4/.test(crypto.randomUUID()), crypto.webcrypto === globalThis.crypto);

const stream = crypto.createHash('md5').setEncoding('hex');
stream.on('data', (digest) => console.log('streamed', digest)).on('end', () => console.log('end'));
stream.end('ab');
process.nextTick(() => console.log('tick'));
