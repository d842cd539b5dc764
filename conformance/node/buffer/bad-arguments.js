// about: Buffer refuses bad arguments with Node's codes and words, and warns once of its old constructor.
// order: fixed
process.on('warning', ({ code }) => console.log(code));
const bytes = Buffer.alloc(4);
const attempts = [
  () => Buffer.from(5),
  () => Buffer.from('a', 'klingon'),
  () => Buffer.from(new ArrayBuffer(1), 2),
  () => Buffer.alloc(-1),
  () => Buffer.alloc(2, 'zz', 'hex'),
  () => Buffer.concat([bytes, 'a']),
  () => Buffer.byteLength(null),
  () => bytes.readUInt32LE(1),
  () => bytes.readDoubleBE(),
  () => bytes.readInt8(0.5),
  () => bytes.readIntLE(0, 7),
  () => bytes.writeInt16BE(40000),
  () => bytes.writeBigInt64LE(2n ** 63n),
  () => bytes.write('a', 5),
  () => bytes.copy(bytes, -1),
  () => bytes.indexOf({}),
  () => bytes.swap64(),
  () => [new Buffer(1), Buffer('a')],
];
for (const attempt of attempts) {
  try {
    console.log(attempt());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
