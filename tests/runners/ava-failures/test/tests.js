import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';

test.beforeEach((t) => {
  if (t.title.endsWith('has a broken hook')) throw new Error('the hook broke');
});

test.serial('differs', (t) => t.deepEqual({ a: 1 }, { a: 2 }));
test.serial('passes after a failure', (t) => t.pass());
test('has a broken hook', (t) => t.pass());
test('is left out', (t) => t.pass());
test('never ends', () => new Promise(() => {}));
test('takes too long', async (t) => {
  t.timeout(50, 'too slow');
  await sleep(200);
});
