const test = require('tape');

test('differs', async (t) => t.test('inner', async (inner) => inner.equal(1, 2)));
test('passes after a failure', async (t) => t.equal(require.main, module));
test('misses its plan', (t) => {
  t.plan(2);
  t.pass();
  t.end();
});
test('takes too long', { timeout: 50 }, () => {});
test('throws', () => {
  setTimeout(() => {
    throw new Error('thrown later');
  });
});
