// about: Awaiting a promise costs one tick, a thenable two, and a promise that an async function returns three.
// order: fixed
async function wait(label, value) {
  await value;
  console.log(label);
}

wait('await a returned promise', (async () => Promise.resolve())());
wait('await a thenable', { then: (resolve) => resolve() });
wait('await a promise', Promise.resolve());

Promise.resolve()
  .then(() => console.log('-- tick 1'))
  .then(() => console.log('-- tick 2'))
  .then(() => console.log('-- tick 3'));
