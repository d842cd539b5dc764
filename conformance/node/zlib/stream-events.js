// about: A zlib stream finishes before its last trip through the pool, and hands out its output a block at a time.
// order: fixed
const zlib = require('node:zlib');

function watch(name, stream) {
  stream.on('data', (chunk) => console.log(name, 'data', chunk.length));
  for (const event of ['prefinish', 'finish', 'end', 'close']) stream.on(event, () => console.log(name, event));
  return stream;
}

const gzip = watch('gzip', zlib.createGzip());
gzip.write('first', () => console.log('written'));
gzip.flush(() => {
  console.log('flushed', gzip.bytesWritten);
  gzip.end('second');
});
gzip.on('close', () => {
  const packed = zlib.gzipSync('x'.repeat(300));
  const gunzip = watch('gunzip', zlib.createGunzip({ chunkSize: 128 }));
  gunzip.end(packed);
  gunzip.on('close', () => watch('broken', zlib.createInflate()).on('error', (error) => console.log(error.code)).end('no'));
});
