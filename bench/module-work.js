// The work that `modules.mjs` times: `node module-work.js NAME COUNT`.
const { once } = require('node:events');

/** @param {number} count @param {(index: number) => unknown} step */
async function repeat(count, step) {
  for (let index = 0; index < count; index++) await step(index);
}

/** @param {any} server */
async function portOf(server) {
  await once(server.listen(0), 'listening');
  return server.address().port;
}

const text = (/** @type {number} */ lines) =>
  Array.from({ length: lines }, (_, index) => `line ${index * 7919}`).join('\n');

/** @type {Record<string, (count: number) => unknown>} */
const WORK = {
  child_process: (count) =>
    repeat(count, () => require('node:child_process').execFileSync(process.execPath, ['-p', '1'])),
  async 'fs.watch'(count) {
    const fs = require('node:fs');
    const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/watch-`);
    const watcher = fs.watch(folder);
    await repeat(count, (index) => (fs.mkdirSync(`${folder}/${index}`), once(watcher, 'change')));
    fs.rmSync(folder, { recursive: true });
  },
  async https(count) {
    const [https, own] = [
      require('node:https'),
      require('../conformance/node/tls/res/certificates.js').certify('localhost'),
    ];
    const port = await portOf(https.createServer(own, (_, response) => response.end('a')));
    await repeat(count, async () =>
      (await once(https.get({ port, ca: own.cert, agent: false }), 'response'))[0].toArray(),
    );
  },
  async http2(count) {
    const http2 = require('node:http2');
    const session = http2.connect(
      `http://localhost:${await portOf(http2.createServer((_, response) => response.end('a')))}`,
    );
    await repeat(count, () => session.request().toArray());
  },
  async dgram(count) {
    const socket = require('node:dgram').createSocket('udp4');
    await once(socket.bind(0), 'listening');
    await repeat(count, () => (socket.send('a', socket.address().port, '127.0.0.1'), once(socket, 'message')));
  },
  signatures(count) {
    const crypto = require('node:crypto');
    const { publicKey, privateKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const data = Buffer.from('data');
    return repeat(count, () => crypto.verify('sha256', data, publicKey, crypto.sign('sha256', data, privateKey)));
  },
  ciphers: (count) =>
    require('node:crypto')
      .createCipheriv('aes-256-gcm', Buffer.alloc(32), Buffer.alloc(12))
      .update(Buffer.alloc(count << 10)),
  Brotli: (count) => require('node:zlib').brotliCompressSync(text(count)),
  Zstandard: (count) => require('node:zlib').zstdCompressSync(text(count)),
  WebAssembly(count) {
    // (func (export "f") (param i32) (loop (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))
    const bytes = Buffer.from(
      '0061736d0100000001050160017f0003020100070501016600000a10010e000340200041016b22000d000b0b',
      'hex',
    );
    Object(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports).f(count);
  },
  'v8.serialize'(count) {
    const v8 = require('node:v8');
    v8.deserialize(v8.serialize(Array.from({ length: count }, (_, id) => ({ id, name: `n${id}` }))));
  },
  createHook(count) {
    require('node:async_hooks')
      .createHook({ init() {}, before() {} })
      .enable();
    return repeat(count, () => {});
  },
  URLPattern(count) {
    const pattern = new (Object(globalThis).URLPattern)({ pathname: '/books/:id' });
    return repeat(count, (index) => pattern.exec(`https://a.test/books/${index}`));
  },
};

Promise.resolve(WORK[process.argv[2]](Number(process.argv[3]))).then(() => process.exit());
