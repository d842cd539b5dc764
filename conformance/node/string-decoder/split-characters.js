// about: A character that is split between chunks comes out whole, in every encoding.
// order: fixed
const { StringDecoder } = require('node:string_decoder');
for (const encoding of ['utf8', 'utf16le', 'base64', 'hex']) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('a€😀', encoding === 'utf16le' ? encoding : 'utf8');
  console.log(encoding, [...bytes].map((byte) => decoder.write(Buffer.of(byte))), [decoder.end()]);
}
console.log(escape(new StringDecoder().end(Buffer.of(0xe2, 0x82))));
