// about: Stores are independent, have a default, and can be disabled; a resource runs callbacks in the context in which it was made.
// order: fixed
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');

const first = new AsyncLocalStorage({ name: 'first', defaultValue: 'default' });
const second = new AsyncLocalStorage();
const report = (label) => console.log(`${label}: ${first.getStore()} ${second.getStore()}`);

console.log(JSON.stringify([first.name, second.name]));
report('outside');
first.run('a', () => second.run('b', () => {
  first.exit(report, 'exit');
  first.run('a', () => first.enterWith('entered in a run of the same store'));
  report('same store');
  first.run('c', () => second.enterWith('entered'));
  report('other store');
}));
report('after');

const resource = first.run('made', () => new AsyncResource('Job'));
first.run('called', () => {
  console.log(resource.runInAsyncScope(function (a) { return [this.b, a, first.getStore()]; }, { b: 1 }, 2));
  const bound = resource.bind(function (a, b) { return [this.c, a, b, first.getStore()]; });
  console.log(bound.length, bound.call({ c: 3 }, 4, 5), AsyncLocalStorage.bind(() => first.getStore())());
});
console.log(resource.emitDestroy() === resource, new AsyncResource('Job').asyncId() > resource.asyncId());

second.run('scheduled', () => {
  setImmediate(report, 'immediate set before disable');
  second.disable();
  report('disabled');
});
{
  const scope = first.withScope('scoped');
  report('in a scope');
  scope[Symbol.dispose]();
  report('disposed');
}
for (const misuse of [() => new AsyncResource(), () => AsyncLocalStorage.bind(1), () => new AsyncLocalStorage(1)]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
