// Calls each function of the globals and of the built-in modules with extreme arguments, and names each call first.
// Arguments: the number of the first call to make, and how many calls each function gets.
const fs = require('fs');
const [firstCall, rounds] = process.argv.slice(2).map(Number);
const { writeSync } = fs;
const { apply, construct, ownKeys, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const exit = process.reallyExit;

const MODULES = `assert async_hooks buffer crypto diagnostics_channel events fs fs/promises module os path perf_hooks
  punycode querystring readline stream string_decoder timers timers/promises url util vm worker_threads zlib`;
const LEFT_OUT = /^(?:globalThis|global|fetch|exit|reallyExit|kill|stdin|close|closeSync|constructor|runMain|wait)$/;

function once(make) {
  let made;
  return () => (made ??= make());
}
function nest(wrap) {
  let value = {};
  for (let depth = 0; depth < 1e5; depth++) value = wrap(value);
  return value;
}
const SIZES = [
  -1,
  0,
  2 ** 16,
  2 ** 29,
  2 ** 31 - 1,
  2 ** 31,
  -(2 ** 31),
  2 ** 32 - 1,
  2 ** 32,
  2 ** 53 - 1,
  2 ** 64,
  Infinity,
  NaN,
];
const OPTIONS = `length size byteLength maxByteLength offset position start end highWaterMark chunkSize maxOutputLength
  bufferSize depth lineOffset columnOffset timeout outputLength N r p maxmem breakLength compact maxKeys`.split(/\s+/);
const EXTREME = {
  ...Object.fromEntries(SIZES.map((size) => [size, () => size])),
  '2n ** 64n': () => 2n ** 64n,
  '2n ** 4096n': () => 2n ** 4096n,
  ...Object.fromEntries(['(', '[', '../', '%', 'é'].map((text) => [`long ${text}`, once(() => text.repeat(1e5))])),
  'deep array': once(() => nest((inner) => [inner])),
  'deep object': once(() => nest((inner) => ({ cause: inner }))),
  'sparse array': () => Array(2 ** 32 - 1),
  'array-like': () => ({ length: 2 ** 53 - 1 }),
  options: () => Object.fromEntries(OPTIONS.filter(() => random(4) === 0).map((name) => [name, pick(SIZES)])),
};
const USUAL = {
  1: () => 1,
  text: () => 'text',
  sha256: () => 'sha256',
  bytes: () => Buffer.from('some bytes'),
  array: () => [3, 1, 2],
  function: () => () => {},
  descriptor: once(() => fs.openSync('text', 'w+')),
};

const RECEIVERS = new Map([
  [Array, () => pick([USUAL.array, EXTREME['deep array'], EXTREME['sparse array'], EXTREME['array-like']])()],
  [String, () => pick([USUAL.text, EXTREME['long é']])()],
  [Number, () => pick(SIZES)],
  [BigInt, EXTREME['2n ** 4096n']],
  [Function, USUAL.function],
  [RegExp, () => /(a|é)*/g],
  [Iterator, () => [1, 2].values()],
  [Promise, () => Promise.resolve()],
  [ArrayBuffer, () => new ArrayBuffer(8, { maxByteLength: 2 ** 31 - 1 })],
  [DataView, () => new DataView(new ArrayBuffer(8))],
  [getPrototypeOf(Int8Array), () => new Float64Array(8)],
  [Buffer, USUAL.bytes],
  [URL, () => new URL('http://localhost/a?b')],
  [Blob, () => new Blob(['text'])],
  [require('crypto').Hash, () => require('crypto').createHash('sha256')],
]);

// Calls that chance would seldom get past their checks. Each is made with every size.
const [crypto, zlib, vm] = [require('crypto'), require('zlib'), require('vm')];
const file = USUAL.descriptor;
const SIZED = [
  (size) => crypto.pbkdf2Sync('a', 'b', size, 8, 'sha1'),
  (size) => crypto.pbkdf2('a', 'b', 1, size, 'sha1', () => {}),
  (size) => crypto.scryptSync('a', 'b', size, { N: 2 }),
  (size) => crypto.scryptSync('a', 'b', 8, { N: size, r: 2, maxmem: 2 ** 53 - 1 }),
  (size) => crypto.scrypt('a', 'b', 8, { N: 2, r: size, maxmem: 2 ** 53 - 1 }, () => {}),
  (size) => crypto.scryptSync('a', 'b', 8, { N: 2, r: 1, p: size, maxmem: 2 ** 53 - 1 }),
  (size) => crypto.hkdfSync('sha1', 'a', 'b', 'c', size),
  (size) => crypto.randomBytes(size),
  (size) => zlib.gzipSync('a', { chunkSize: size }),
  (size) => zlib.inflate(zlib.deflateSync('a'), { chunkSize: size, maxOutputLength: size }, () => {}),
  (size) => (fs.ftruncateSync(file(), size), fs.readFileSync('text')),
  (size) => (fs.ftruncateSync(file(), size), fs.copyFileSync('text', 'copy')),
  (size) => fs.writeSync(file(), 'a', size),
  (size) => fs.readSync(file(), Buffer.alloc(8), 0, 8, size),
  (size) => fs.createReadStream(__filename, { highWaterMark: size, start: size }).resume(),
  (size) => (fs.futimesSync(file(), size, -size), fs.fstatSync(file(), { bigint: true })),
  (size) => vm.runInThisContext('Error().stack', { lineOffset: size, columnOffset: size, timeout: 9 }),
  (size) =>
    new (require('worker_threads').Worker)('', { eval: true, resourceLimits: { maxOldGenerationSizeMb: size } }),
  (size) => Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, size),
  (size) => new SharedArrayBuffer(0, { maxByteLength: size }).grow(size),
  (size) => RegExp(`(?:a{${size}}){${size}}`).test('aaa'),
  (size) => BigInt.asUintN(size, -1n) >> BigInt(size),
  (size) => structuredClone(Array(size)),
];

let state;
const random = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (items) => items[random(items.length)];

const functions = [];
const seen = new Set([process.stdout, process.stderr, process.env, require.cache, module]);
function collect(path, owner, makeReceiver, depth) {
  if (Object(owner) !== owner || seen.has(owner) || require('util').types.isProxy(owner)) return;
  seen.add(owner);
  for (const key of ownKeys(owner)) {
    const name = `${path}.${String(key)}`;
    if (LEFT_OUT.test(String(key)) || String(key).startsWith('_')) continue;
    let value;
    try {
      value = path.endsWith('prototype') ? getOwnPropertyDescriptor(owner, key).value : owner[key];
    } catch {}
    if (typeof value === 'function' && !seen.has(value)) functions.push({ name, value, makeReceiver });
    if (key === 'prototype') collect(name, value, RECEIVERS.get(owner) ?? (() => new owner()), 0);
    else if (depth > 0) collect(name, value, () => value, depth - 1);
  }
}
collect('', { TypedArray: getPrototypeOf(Int8Array) }, () => {}, 1);
for (const name of MODULES.split(/\s+/)) collect(name, require(name), () => require(name), 1);
collect('', globalThis, () => globalThis, 2);

process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});
process.removeAllListeners('warning');
const later = setImmediate;
(function makeCall(number) {
  const sizedCount = SIZED.length * SIZES.length;
  if (number >= sizedCount + functions.length * rounds) return (writeSync(1, '\ndone\n'), exit(0));
  later(makeCall, number + 1);
  if (number >= sizedCount) return callAtRandom(number);
  const [call, size] = [SIZED[Math.floor(number / SIZES.length)], SIZES[number % SIZES.length]];
  writeSync(1, `\ncall ${number} ${call} with ${size}\n`);
  call(size);
})(firstCall);

function callAtRandom(number) {
  const { name, value, makeReceiver } = functions[number % functions.length];
  state = number + 1;
  // Near seeds start alike.
  for (let skipped = 0; skipped < 2; skipped++) random(1);
  const count = 1 + random(Math.min(value.length + 2, 6));
  const extremeAt = random(count);
  const names = Array.from({ length: count }, (_, at) =>
    pick(ownKeys(at === extremeAt || !random(3) ? EXTREME : USUAL)),
  );
  writeSync(1, `\ncall ${number} ${name}(${names.join(', ')})\n`);
  const values = names.map((each) => (EXTREME[each] ?? USUAL[each])());
  try {
    apply(value, makeReceiver(), values);
  } catch {
    if (/\.[A-Z]\w*$/.test(name)) construct(value, values);
  }
}
