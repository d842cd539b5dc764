import test from 'ava';

test('leaves a rejection', (t) => {
  Promise.reject(new Error('nobody listens'));
  t.pass();
});
