// about: Channels publish at once, a subscriber's failure comes in a tick, and tracing a promise costs one microtask.
// order: fixed
const { AsyncLocalStorage } = require('node:async_hooks');
const channels = require('node:diagnostics_channel');

process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const news = channels.channel('news');
const fail = () => {
  throw new Error('subscriber');
};
console.log(news.hasSubscribers);
channels.subscribe('news', fail);
news.subscribe((message, name) => console.log(name, message));
news.publish(1);
console.log(news.unsubscribe(fail), news.unsubscribe(fail), channels.hasSubscribers('news'));

const storage = new AsyncLocalStorage();
const tracing = channels.tracingChannel('work');
tracing.start.bindStore(storage, (context) => context.id);
const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
tracing.subscribe(Object.fromEntries(events.map((event) => [event, (context) => console.log(event, storage.getStore(), context)])));

setImmediate(() => {
  tracing.traceSync(() => 'value', { id: 'sync' });
  tracing.traceCallback((done) => process.nextTick(done, 'failure'), 0, { id: 'callback' }, null, () => console.log('called back'));
  tracing.tracePromise(async () => 'later', { id: 'promise' }).then(() => console.log('resolved'));
  Promise.resolve().then(() => console.log('microtask 1')).then(() => console.log('microtask 2'));
});
