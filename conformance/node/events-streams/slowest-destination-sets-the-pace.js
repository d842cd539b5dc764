// about: A source that is piped twice waits for every full destination, until the slow one is unpiped.
// order: fixed
const { Readable, Writable } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

const source = Readable.from(['a', 'b', 'c']);
for (const event of ['pause', 'resume', 'end']) source.on(event, () => log(event));
function sink(name, answer) {
  const stream = new Writable({ objectMode: true, highWaterMark: 1, write: (chunk, _, done) => answer(done, log(name, chunk)) });
  for (const event of ['unpipe', 'finish']) stream.on(event, () => log(name, event));
  return source.pipe(stream);
}
sink('quick', (done) => process.nextTick(done));
const stuck = sink('stuck', () => {});
setImmediate(() => source.unpipe(stuck));
