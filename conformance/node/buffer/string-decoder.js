// about: A decoder holds back a split character until it is whole, and gives up on it at the end.
// order: fixed
const { StringDecoder } = require('node:string_decoder');
for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
  const bytes = Buffer.from('a€😀', encoding === 'utf16le' ? encoding : 'utf8');
  for (const size of [1, 2, 3]) {
    const decoder = new StringDecoder(encoding);
    const pieces = [];
    for (let at = 0; at < bytes.length; at += size) pieces.push(decoder.write(bytes.subarray(at, at + size)));
    console.log(encoding, size, JSON.stringify([...pieces, decoder.end()]));
  }
}
const decoder = new StringDecoder();
console.log(JSON.stringify(decoder.write(Buffer.of(0xf0, 0x9f))), decoder.lastNeed, decoder.lastTotal);
console.log(decoder.write(Buffer.of(0x41, 0xe2)), decoder.end(), decoder.write(Buffer.of(0x42)));
