// about: Writes and destroy wait for _construct, and corked writes go to _writev together.
// order: fixed
const { Writable } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

function make(name) {
  const stream = new Writable({
    construct: (done) => done(log(name, 'construct')),
    writev: (requests, done) => done(log(name, 'writev', requests.map(({ chunk }) => `${chunk}`))),
    final: (done) => done(log(name, 'final')),
    destroy: (error, done) => done(error, log(name, 'destroy')),
  });
  for (const event of ['prefinish', 'finish', 'error', 'close']) stream.on(event, () => log(name, event));
  stream.cork();
  for (const chunk of ['a', 'b']) stream.write(chunk, (error) => log(name, 'wrote', chunk, error?.message));
  return stream.end('c', (error) => log(name, 'ended', error?.message));
}
make('kept');
make('destroyed').destroy(new Error('too late'));
