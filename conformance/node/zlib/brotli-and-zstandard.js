// about: Brotli and Zstandard convert whole buffers and streams, and name what is wrong with their input
// order: fixed
const zlib = require('zlib');
const http = require('http');
const { once } = require('events');

const text = 'tick tock '.repeat(5000);
const dictionary = Buffer.from('a phrase that both sides know by heart');
const attempt = (label, action) => {
  try {
    console.log(label, `${action()}`.slice(0, 60));
  } catch (error) {
    console.log(label, error.name, error.code, error.errno, error.message);
  }
};

(async () => {
  for (const [name, Name, coding] of [['brotli', 'Brotli', 'br'], ['zstd', 'Zstd', 'zstd']]) {
    const [compress, decompress] = [zlib[`${name}CompressSync`], zlib[`${name}DecompressSync`]];
    const file = compress('tick tock tick tock');
    console.log(file.toString('hex'), `${decompress(compress(text))}` === text);
    attempt('cut', () => decompress(file.subarray(0, -2)));
    attempt('empty', () => decompress(Buffer.alloc(0)));
    attempt('twice', () => decompress(Buffer.concat([file, file])));
    attempt('junk', () => decompress(Buffer.concat([file, Buffer.from('junk')])));
    attempt('plain', () => decompress(Buffer.from('not compressed at all')));
    attempt('limit', () => decompress(file, { maxOutputLength: 3 }));
    attempt('key', () => compress('', { params: { 999: 1 } }));
    attempt('dictionary', () => decompress(compress(`see ${dictionary}`, { dictionary }), { dictionary }));

    const [encoder, decoder] = [zlib[`create${Name}Compress`](), zlib[`create${Name}Decompress`]()];
    const lengths = [];
    encoder.pipe(decoder).on('data', (data) => lengths.push(data.length));
    encoder.write('first');
    encoder.flush();
    await once(decoder, 'data');
    encoder.end(text);
    await once(decoder, 'end');
    console.log(lengths, encoder.bytesWritten);

    const server = http.createServer((_, response) => response.setHeader('content-encoding', coding).end(file));
    await once(server.listen(0), 'listening');
    console.log(await (await fetch(`http://localhost:${server.address().port}`)).text());
    server.close();
  }
})();
