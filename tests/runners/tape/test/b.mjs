import test from 'tape';

await Promise.resolve();
test('is in an ES module', async (t) => t.pass());
test('is the last', async (t) => t.pass());
