// about: params changes the level of a stream under way, and the strategy is followed from the start
// order: fixed
const zlib = require('zlib');

const text = 'abcabcabd '.repeat(300);
const { Z_HUFFMAN_ONLY, Z_RLE } = zlib.constants;
for (const strategy of [0, Z_HUFFMAN_ONLY, Z_RLE]) {
  const packed = zlib.gzipSync(text, { strategy, memLevel: 7 });
  console.log(strategy, packed.length > 500, `${zlib.gunzipSync(packed)}` === text);
}
(async () => {
  for (const [pack, unpack] of [['Gzip', 'gunzip'], ['Deflate', 'inflate'], ['DeflateRaw', 'inflateRaw']]) {
    const stream = new zlib[`create${pack}`]({ chunkSize: 64 });
    const output = stream.toArray();
    for (const level of [0, 9]) {
      stream.write(text);
      await new Promise((resolve) => stream.params(level, 0, resolve));
    }
    stream.end(text);
    const packed = Buffer.concat(await output);
    const isWhole = `${zlib[`${unpack}Sync`](packed)}` === text.repeat(3);
    console.log(pack, stream._level, Math.floor(packed.length / text.length), isWhole);
  }
})();
