const { readFile } = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');
const test = require('tape');

let shared;

test('sets up', (t) => {
  shared = globalThis.isSetUp;
  t.end();
});

test('needs the test before it', (t) => {
  t.plan(1);
  t.test('in a subtest', (inner) => {
    inner.ok(shared);
    inner.end();
  });
});

test('race', async (t) => {
  const order = [];
  await Promise.all([readFile('package.json').then(() => order.push('read')), sleep(10).then(() => order.push('timer'))]);
  t.deepEqual(order, ['read', 'timer']);
});

test('is not timed out by the delays of the search', { timeout: 100 }, async () => {
  for (let count = 0; count < 4; count++) await readFile('package.json');
});

test.skip('is skipped', (t) => t.fail());
test('is to do', { todo: true }, async (t) => t.fail());
