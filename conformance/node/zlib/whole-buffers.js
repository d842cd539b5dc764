// about: zlib's functions for whole buffers give zlib's bytes and errors.
// order: fixed
const zlib = require('node:zlib');

const attempt = (action) => {
  try {
    console.log(`${action()}`);
  } catch (error) {
    console.log(error.name, error.code, error.errno, error.message);
  }
};
const text = 'tick tock '.repeat(30);
const gzipped = zlib.gzipSync(text);
const dictionary = Buffer.from('tick tock');

console.log(gzipped.toString('hex'), zlib.deflateSync(text, { level: 9 }).toString('hex'), zlib.deflateRawSync('').toString('hex'));
console.log(zlib.crc32('hello'), zlib.crc32('lo', zlib.crc32('hel')));
attempt(() => zlib.unzipSync(Buffer.concat([gzipped, gzipped, Buffer.alloc(3)])).length);
attempt(() => zlib.unzipSync(zlib.deflateSync('either')));
attempt(() => zlib.gunzipSync(Buffer.concat([gzipped, Buffer.from('junk')])).length);
attempt(() => zlib.gunzipSync('plain text'));
attempt(() => zlib.gunzipSync(''));
attempt(() => zlib.gunzipSync(gzipped.subarray(0, 24)));
attempt(() => zlib.gunzipSync(gzipped.subarray(0, 24), { finishFlush: zlib.constants.Z_SYNC_FLUSH }).length);
attempt(() => zlib.gunzipSync(gzipped, { maxOutputLength: 10 }));
attempt(() => zlib.inflateSync(zlib.deflateSync(text, { dictionary })));
attempt(() => zlib.inflateSync(zlib.deflateSync(text, { dictionary }), { dictionary }).length);
attempt(() => zlib.gzipSync(1));
attempt(() => zlib.gzipSync('', { level: 10 }));
zlib.deflate(text, (error, packed) => {
  console.log(error, packed.length);
  zlib.gunzip(packed, (failure) => console.log(failure.code, failure.message));
});
process.nextTick(() => console.log('tick'));
