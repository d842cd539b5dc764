// about: A stream whose level is changed on the way still gives what was written.
// order: fixed
const zlib = require('node:zlib');
const deflate = zlib.createDeflate({ level: 9 });
deflate.write('first '.repeat(9), () => deflate.params(0, zlib.constants.Z_DEFAULT_STRATEGY, () => deflate.end('second')));
deflate.toArray().then((chunks) => console.log(`${zlib.inflateSync(Buffer.concat(chunks))}`));
