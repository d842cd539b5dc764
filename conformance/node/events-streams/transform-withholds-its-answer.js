// about: A transform with full output takes no more input until it is read, and flushes before it ends.
// order: fixed
const { Transform } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

const doubler = new Transform({
  objectMode: true,
  highWaterMark: 1,
  transform(value, _, done) {
    log('transform', value);
    done(null, value * 2);
  },
  flush(done) {
    log('flush');
    done(null, 'last');
  },
});
for (const event of ['drain', 'prefinish', 'finish', 'end', 'close']) doubler.on(event, () => log(event));
for (const value of [1, 2, 3]) log('write', value, doubler.write(value));
doubler.once('drain', () => doubler.end());
process.nextTick(() => process.nextTick(() => doubler.on('data', (value) => log('data', value))));
