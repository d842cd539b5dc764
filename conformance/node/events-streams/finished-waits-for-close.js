// about: finished calls back at close, at once for a side that it alone watches, and with an error for a stream cut short.
// order: fixed
const { Duplex, PassThrough, addAbortSignal, finished, promises } = require('node:stream');
let ticks = 0;
const count = () => ++ticks < 20 && process.nextTick(count);
process.nextTick(count);
const log = (...words) => console.log(`tick ${ticks}:`, ...words);

const report = (name) => (error) => log(name, error?.code);
const whole = new PassThrough().on('close', () => log('close'));
finished(whole, report('both sides'));
finished(whole, { readable: false }, report('writing side'));
promises.finished(whole).then(report('promise'));
whole.end('x').resume();

const cut = new PassThrough();
finished(cut, report('cut short'));
finished(cut, report('cancelled'))();
cut.destroy();
finished(cut, report('already closed'));

const controller = new AbortController();
finished(addAbortSignal(controller.signal, new PassThrough()), report('aborted'));
controller.abort();

const halfOpen = new Duplex({ allowHalfOpen: false, read() {} });
finished(halfOpen.on('finish', () => log('ended by its reading side')).resume(), report('duplex'));
halfOpen.push(null);
