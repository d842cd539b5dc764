// about: A readable listener overrules flowing; read takes one chunk or the size asked for, and unshift puts it back.
// order: fixed
const { Readable } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

const chunks = ['abc', 'de', 'fghi', null];
const stream = new Readable({
  highWaterMark: 4,
  read() {
    log('_read');
    this.push(chunks.shift());
  },
});
for (const event of ['data', 'resume', 'end', 'close']) stream.on(event, (chunk = '') => log(event, `${chunk}`));
stream.once('readable', () => {
  log('readable', stream.readableLength, stream.readableFlowing);
  stream.unshift(stream.read(4).subarray(2));
  log('one chunk', `${stream.read()}`);
});

const text = new Readable({ read() {}, encoding: 'utf8' });
for (const byte of Buffer.from('é€')) text.push(Uint8Array.of(byte));
log('joined', text.read());
