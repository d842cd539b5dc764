// about: An emit calls the listeners that there were when it began, and a once listener never runs twice.
// order: fixed
const { EventEmitter } = require('node:events');
const emitter = new EventEmitter();
emitter.on('removeListener', (name, listener) => console.log('removed', name, listener.name));
emitter.on('newListener', (name, listener) => console.log('adding', name, listener.name, emitter.listenerCount(name)));
const second = () => console.log('second');
const late = () => console.log('late');
emitter.once('go', function first() {
  emitter.off('go', second).on('go', late).prependListener('go', late);
  console.log('nested', emitter.emit('go'));
});
emitter.on('go', second);
emitter.once('go', function third() {
  console.log('third');
});
emitter.emit('go');
console.log(emitter.eventNames(), emitter.listeners('go'));
emitter.removeAllListeners();
console.log(emitter.emit('go'), emitter);
