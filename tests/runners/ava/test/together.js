import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';

let user;

test('in a race', async (t) => {
  user = 'first';
  await readFile('package.json');
  t.is(user, 'first');
});

test('changes what the other test reads', async (t) => {
  await sleep(10);
  user = 'second';
  t.pass();
});
