// about: events.once settles three microtasks after the event; events.on keeps events until they are asked for.
// order: fixed
const { EventEmitter, addAbortListener, getEventListeners, on, once } = require('node:events');
const emitter = new EventEmitter();
const controller = new AbortController();
const { signal } = controller;
signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
addAbortListener(signal, () => console.log('abort listener'));
once(emitter, 'value').then((args) => console.log('once', args));
once(emitter, 'never', { signal }).catch((error) => console.log('once', error.code, error.cause));
(async () => {
  for await (const [value] of on(emitter, 'value', { close: ['done'] })) console.log('on', value);
  console.log('loop over', emitter.eventNames(), getEventListeners(signal, 'abort').length);
})();
emitter.emit('value', 1, 'extra');
emitter.emit('value', 2);
emitter.emit('done');
controller.abort('enough');
let chain = Promise.resolve();
for (let i = 1; i <= 5; i++) chain = chain.then(() => console.log('microtask', i));
