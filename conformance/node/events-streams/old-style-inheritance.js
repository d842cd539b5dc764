// about: Emitters and streams can be inherited from by a call, or mixed into an object.
// order: fixed
const EventEmitter = require('node:events');
const { Duplex, Readable, Stream, Writable } = require('node:stream');

const mixed = Object.assign({}, EventEmitter.prototype);
mixed.on('hello', (name) => console.log('hello', name)).emit('hello', 'mixin');

function Child() {
  EventEmitter.call(this);
}
Child.prototype = new EventEmitter();
new Child().on('own', () => {});
console.log('shared listeners', new Child().listenerCount('own'));

function Counter() {
  Readable.call(this, { objectMode: true });
  this.count = 0;
}
Object.setPrototypeOf(Counter.prototype, Readable.prototype);
Counter.prototype._read = function () {
  this.push(this.count < 2 ? this.count++ : null);
};
const log = (label) => Writable({ objectMode: true, write: (chunk, _, done) => done(console.log(label, chunk)) });
new Counter().pipe(log('counted')).on('close', () => console.log('closed'));

const legacy = new Stream();
legacy.pipe(log('legacy')).on('finish', () => console.log('legacy finished'));
legacy.emit('data', 1);
legacy.emit('end');
console.log(new Duplex() instanceof Writable, new Readable() instanceof Writable);
