// about: Numbers are written and read back in either byte order.
// order: fixed
const samples = { Int8: -2, Uint16: 0xabcd, Int32: -70000, Float: 1.1, Double: -0.1, BigInt64: -5n, BigUInt64: 2n ** 64n - 2n };
for (const [type, value] of Object.entries(samples)) {
  for (const order of type === 'Int8' ? [''] : ['LE', 'BE']) {
    const bytes = Buffer.alloc(10).subarray(1);
    console.log(type + order, bytes[`write${type}${order}`](value, 1), bytes, bytes[`read${type}${order}`](1));
  }
}
const bytes = Buffer.alloc(6);
bytes.writeIntBE(-(2 ** 40) - 3, 0, 6);
console.log(bytes, bytes.readIntBE(0, 6), bytes.readUIntLE(1, 5), bytes.readIntLE(3, 3));
