// about: Each cipher gives the same bytes however its input is cut, and refuses a bad key, padding or tag
// order: fixed
const crypto = require('crypto');
const { attempt, short } = require('./res/attempt.js');

const bytes = (length) => Buffer.from(Array.from({ length }, (_, index) => (index * 37 + 250) % 256));
const pieces = (data) => [0, 1, 16, 17, 64, 150].map((start, index, all) => data.subarray(start, all[index + 1]));
const aes = ['ecb', 'cbc', 'cfb', 'ofb', 'ctr', 'gcm'].flatMap((mode) => [128, 192, 256].map((bits) => `aes-${bits}-${mode}`));
for (const name of [...aes, 'aes256', 'des-ede-cbc', 'des-ede3', 'des3', 'des-ede3-cfb', 'des-ede3-ofb', 'chacha20', 'chacha20-poly1305']) {
  const info = crypto.getCipherInfo(name);
  const args = [name, bytes(info.keyLength), bytes(info.ivLength ?? 0)];
  const [cipher, decipher, hasTag] = [crypto.createCipheriv(...args), crypto.createDecipheriv(...args), /gcm|poly/.test(name)];
  if (hasTag) for (const each of [cipher, decipher]) each.setAAD(bytes(21));
  const output = [...pieces(bytes(200)).map((piece) => cipher.update(piece)), cipher.final()];
  if (hasTag) console.log(cipher.getAuthTag().toString('hex'), decipher.setAuthTag(cipher.getAuthTag()) === decipher);
  const back = [...pieces(Buffer.concat(output)).map((piece) => decipher.update(piece)), decipher.final()];
  console.log(JSON.stringify(info), short(Buffer.concat(output)), `${[...output, ...back].map(({ length }) => length)}`, bytes(200).equals(Buffer.concat(back)));
}
const [key, iv] = [bytes(16), bytes(16)];
const long = crypto.createCipheriv('aes-128-gcm', key, iv, { authTagLength: 12 });
console.log(long.update('é', 'utf8', 'base64') + long.final('base64'), long.getAuthTag());
console.log(crypto.createCipheriv('aes-128-ctr', key, Buffer.alloc(16, 255)).update(bytes(40), null, 'hex'));
console.log(crypto.createCipheriv('aes128-wrap', key, Buffer.alloc(8, 0xa6)).update(bytes(24)));
attempt('name', () => crypto.createCipheriv('rot13', key, iv));
attempt('key', () => crypto.createCipheriv('aes-256-cbc', key, iv));
attempt('iv', () => crypto.createCipheriv('aes-128-cbc', key, null));
for (const length of [0, 15, 16]) {
  const decipher = crypto.createDecipheriv('aes-128-cbc', key, iv);
  attempt('padding', () => [decipher.update(bytes(length)), decipher.final()]);
}
attempt('tag', () => crypto.createDecipheriv('aes-128-gcm', key, iv).setAuthTag(iv).final());
attempt('no tag', () => crypto.createDecipheriv('aes-128-gcm', key, iv).final());
attempt('short tag', () => crypto.createDecipheriv('aes-128-gcm', key, iv).setAuthTag(bytes(12)).final());
attempt('early tag', () => crypto.createCipheriv('aes-128-gcm', key, iv).getAuthTag());
const stream = crypto.createCipheriv('aes-128-cbc', key, iv);
stream.pipe(crypto.createDecipheriv('aes-128-cbc', key, iv)).on('data', (data) => console.log(`${data}`));
stream.end('through two streams, in blocks');
