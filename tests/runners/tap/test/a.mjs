import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';

t.beforeEach((each) => void (each.context.isReady = true));
t.teardown(() => {});

t.test('has its hooks', async (t) => t.ok(t.context.isReady));

t.test('race', async (t) => {
  const order = [];
  await Promise.all([readFile('package.json').then(() => order.push('read')), sleep(10).then(() => order.push('timer'))]);
  t.same(order, ['read', 'timer']);
});

t.test('is not timed out by the delays of the search', { timeout: 100 }, async () => {
  for (let count = 0; count < 4; count++) await readFile('package.json');
});

t.test('has a subtest', async (t) => t.test('inner', async (t) => t.equal(process.env.MODE, 'x')));
t.skip('is skipped', async (t) => t.fail());
t.todo('is to do');
t.test('mocks a module', async (t) => {
  const { platform } = await t.mockImport('../platform.mjs', { 'node:os': { platform: () => 'none' } });
  t.equal(platform, 'none');
});
