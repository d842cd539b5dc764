const t = require('tap');

t.test('differs', async (t) => t.test('inner', async (t) => t.same({ a: 1 }, { a: 2 })));
t.test('passes after a failure', async (t) => t.pass());
t.test('throws', () => {
  setTimeout(() => {
    throw new Error('thrown later');
  });
});
t.test('takes too long', { timeout: 50 }, (t) => void setTimeout(() => t.end(), 200));
t.test('passes at the end', async (t) => t.pass());
