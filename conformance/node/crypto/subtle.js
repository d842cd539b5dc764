// about: The algorithms of crypto.subtle, and which of its methods answer without the thread pool
// order: fixed
const { createPrivateKey } = require('crypto');
const keys = require('./res/test-keys.json');
const { short } = require('./res/attempt.js');

const { subtle } = crypto;
const bytes = (length) => Uint8Array.from({ length }, (_, index) => 255 - index);
const show = (value) => (value instanceof ArrayBuffer ? `${value.byteLength} ${short(Buffer.from(value))}` : value);

async function step(label, promise) {
  let [ticks, isSettled] = [0, false];
  const outcome = promise.catch((error) => `${error.name}: ${error.message}`).finally(() => (isSettled = true));
  for (; !isSettled && ticks < 20; ticks++) await null;
  console.log(label, ticks, show(await outcome));
  return outcome;
}

(async () => {
  const [data, iv, hash] = [bytes(40), bytes(16), 'SHA-256'];
  const hmac = await step('import', subtle.importKey('raw', data, { name: 'hmac', hash }, true, ['verify', 'sign']));
  await step('verify', subtle.verify('HMAC', structuredClone(hmac), await step('sign', subtle.sign('HMAC', hmac, data)), data));
  await step('export', subtle.exportKey('jwk', hmac));
  const ciphers = [{ name: 'AES-CBC', iv }, { name: 'AES-CTR', counter: new Uint8Array(16).fill(255), length: 8 }, { name: 'AES-GCM', iv, additionalData: data, tagLength: 96 }, { name: 'AES-KW' }];
  for (const algorithm of ciphers) {
    const key = await subtle.importKey('raw', bytes(24), algorithm, false, ['wrapKey', 'unwrapKey']);
    const wrapped = await step(algorithm.name, subtle.wrapKey('raw', hmac, key, algorithm));
    await step('unwrap', subtle.unwrapKey('raw', wrapped, key, algorithm, hmac.algorithm, false, ['sign']));
    await step('usage', subtle.encrypt(algorithm, key, data));
    await step('export', subtle.exportKey('raw', key));
  }
  const gcm = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  await step('decrypt', subtle.decrypt(ciphers[2], gcm, await subtle.encrypt(ciphers[2], gcm, data)));
  await step('forged', subtle.decrypt(ciphers[2], gcm, data));
  for (const algorithm of [{ name: 'HKDF', hash, salt: iv, info: iv }, { name: 'PBKDF2', hash, salt: iv, iterations: 10 }]) {
    const key = await subtle.importKey('raw', data, algorithm.name, false, ['deriveBits', 'deriveKey']);
    await step(algorithm.name, subtle.deriveBits(algorithm, key, 264));
    await step('derive', subtle.deriveKey(algorithm, key, { name: 'AES-GCM', length: 128 }, true, ['encrypt']));
  }
  const pairs = [['rsa', { name: 'RSASSA-PKCS1-v1_5', hash }], ['rsa', { name: 'RSA-PSS', hash, saltLength: 32 }], ['ec', { name: 'ECDSA', hash, namedCurve: 'P-256' }], ['ed25519', { name: 'Ed25519' }]];
  for (const [name, algorithm] of pairs) {
    const own = await step(name, subtle.importKey('pkcs8', createPrivateKey(keys[name]).export({ format: 'der', type: 'pkcs8' }), algorithm, true, ['sign']));
    const jwk = await subtle.exportKey('jwk', own);
    const shared = await subtle.importKey('jwk', { ...jwk, d: undefined, key_ops: undefined }, algorithm, true, ['verify']);
    console.log(short(JSON.stringify(jwk)));
    await step('spki', subtle.exportKey('spki', shared));
    await step('verify', subtle.verify(algorithm, shared, await subtle.sign(algorithm, own, data), data));
    await step('kty', subtle.importKey('jwk', { ...jwk, kty: 'oct' }, algorithm, true, ['sign']));
  }
  const oaep = await subtle.generateKey({ name: 'RSA-OAEP', hash, modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1) }, false, ['encrypt', 'decrypt']);
  await step('oaep', subtle.decrypt('RSA-OAEP', oaep.privateKey, await subtle.encrypt('RSA-OAEP', oaep.publicKey, data)));
  for (const algorithm of [{ name: 'ECDH', namedCurve: 'P-384' }, { name: 'X25519' }]) {
    const [a, b] = [await subtle.generateKey(algorithm, false, ['deriveBits']), await subtle.generateKey(algorithm, false, ['deriveBits'])];
    const peer = await subtle.importKey('raw', await subtle.exportKey('raw', b.publicKey), algorithm, true, []);
    const one = await subtle.deriveBits({ ...algorithm, public: peer }, a.privateKey, 250);
    console.log(a, show(one) === show(await subtle.deriveBits({ ...algorithm, public: a.publicKey }, b.privateKey, 250)));
  }
  await step('name', subtle.generateKey('rot13', true, ['sign']));
  await step('hash', subtle.generateKey('HMAC', true, ['sign']));
  await step('usages', subtle.generateKey(hmac.algorithm, true, []));
  await step('key', subtle.sign('HMAC', {}, data));
})();
