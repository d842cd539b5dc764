import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';

test.beforeEach((t) => void (t.context.isReady = true));

test.serial('has its config and its hooks', (t) => {
  t.deepEqual([globalThis.isSetUp, process.env.MODE, process.env.NODE_ENV, t.context.isReady], [true, 'x', 'test', true]);
});

test('race', async (t) => {
  const order = [];
  await Promise.all([readFile('package.json').then(() => order.push('read')), sleep(10).then(() => order.push('timer'))]);
  t.deepEqual(order, ['read', 'timer']);
});

test('is not timed out by the delays of the search', async (t) => {
  t.timeout(100);
  for (let count = 0; count < 4; count++) await readFile('package.json');
  t.pass();
});

test.failing('is known to fail', (t) => t.fail());
test.skip('is skipped', (t) => t.fail());
test.todo('is to do');
