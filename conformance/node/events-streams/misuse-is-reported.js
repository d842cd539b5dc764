// about: Writing after the end, pushing after the end and calling back twice each fail the stream on a tick.
// order: fixed
const { Readable, Writable } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

const watch = (stream) => stream.on('error', ({ code, message }) => log(code, message));
watch(new Writable({ write: (chunk, _, done) => done() }))
  .end()
  .write('late', (error) => log('callback', error.code));
watch(new Writable({ write: (chunk, _, done) => done(done()) })).write('twice');
const ended = watch(new Readable({ read() {} }));
ended.push(null);
ended.push('late');
watch(new Readable()).resume();
const survivor = watch(new Writable({ autoDestroy: false, write: (chunk, _, done) => done(new Error('refused')) }));
survivor.write('a');
setImmediate(() => console.log(survivor.destroyed, survivor.writable, survivor.errored.message));
for (const chunk of [null, 5]) {
  try {
    new Writable().write(chunk);
  } catch ({ code, message }) {
    log(code, message);
  }
}
