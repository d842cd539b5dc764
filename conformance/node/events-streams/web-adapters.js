// about: Node streams and web streams convert both ways and meet in a pipeline.
// order: fixed
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { json } = require('node:stream/consumers');
(async () => {
  const upper = new TransformStream({ transform: (chunk, controller) => controller.enqueue(`${chunk}`.toUpperCase()) });
  const sink = new Writable({ objectMode: true, write: (chunk, _, done) => done(console.log(chunk)) });
  await pipeline(Readable.from(['a', 'b']), upper, sink);
  console.log(sink.writableFinished);
  console.log(await json(Readable.fromWeb(Readable.toWeb(Readable.from(['{"a"', ':1}'])))));
  const broken = new ReadableStream({ pull: (controller) => controller.error(new Error('broken')) });
  await Readable.fromWeb(broken).toArray().catch((error) => console.log(error.message));
})();
