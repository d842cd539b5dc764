// about: A domain takes what its callbacks throw, its emitters' errors and its rejections, and passes on what its listener throws.
// order: fixed
const domain = require('node:domain');
const EventEmitter = require('node:events');
const fs = require('node:fs');

const steps = [
  () => setTimeout(() => fail('timer')),
  () => fs.stat(__filename, () => fail('file')),
  () => process.nextTick(() => new EventEmitter().emit('error', new Error('emitter'))),
  () => Promise.reject(new Error('rejection')),
  (own) => fs.readFile('/absent', own.intercept(() => {})),
  () => process.nextTick(() => domain.create().on('error', () => fail('second')).run(fail, 'first')),
];
function fail(message) {
  throw new Error(message);
}
function next() {
  const [step, own] = [steps.shift(), domain.create()];
  own.on('error', (error) => {
    console.log(error.code ?? error.message, error.domainThrown, 'domainEmitter' in error, domain._stack.length);
    if (steps.length > 0) outside(next);
  });
  own.run(step, own);
}
const outside = (callback) => setImmediate(() => (process.domain?.exit(), callback()));
console.log(process.domain);
process.on('uncaughtException', (error) => console.log('uncaught', error.message));
next();
