import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const reading = suite('reading');
reading.before((context) => void (context.isReady = true));
reading('has its hooks', (context) => assert.ok(context.isReady));
reading('race', async () => {
  const order = [];
  await Promise.all([readFile('package.json').then(() => order.push('read')), sleep(10).then(() => order.push('timer'))]);
  assert.equal(order, ['read', 'timer']);
});
reading.skip('is skipped', assert.unreachable);
reading('comes after it', () => {});
reading.run();

const forgotten = suite('never told to run');
forgotten('is not run', assert.unreachable);
