// about: rejects and doesNotReject settle two ticks after the promise that they watch, and at once if there is none.
// order: fixed
const assert = require('node:assert');

const report = (name, promise) => promise.then(() => console.log(name, 'holds'), (error) => console.log(name, error.message));
report('a', assert.rejects(Promise.reject(new Error('no')), /no/));
report('b', assert.rejects(async () => {}));
report('c', assert.rejects(() => 'no promise'));
report('d', assert.rejects(() => { throw new Error('thrown at once'); }));
report('e', assert.doesNotReject(Promise.resolve()));
report('f', assert.doesNotReject(Promise.reject(new Error('no'))));
let chain = Promise.resolve();
for (const tick of [1, 2, 3, 4]) chain = chain.then(() => console.log('tick', tick));
