import { spawn } from 'node:child_process';
import { promises, readFile } from 'node:fs';
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';
import { isReadInTime, sleep } from '@/time.ts';

vi.mock('./name.js', () => ({ name: 'mock' }));

test('is set up', () => {
  expect([process.env.GREETING, process.env.PREPARED, inject('port'), isSetUp]).toEqual(['hello', 'yes', 80, true]);
});
test('mocks a module', async () => expect((await import('./name.js')).name).toBe('mock'));
test.each([1, 2])('has case %i', (number) => expect(number).toBeLessThan(3));
test.fails('is known to be wrong', () => expect(1).toBe(2));
test('adds up many delays', { timeout: 10 }, async () => {
  for (let turn = 0; turn < 4; turn++) await promises.stat('.');
});
test('polls', () => vi.waitFor(async () => expect(await isReadInTime()).toBe(true), 60_000));
let tries = 0;
test('is tried again', { retry: 1 }, () => expect(++tries).toBe(2));
test.skip('is skipped', () => {});
test('is skipped as it runs', ({ skip }) => skip());
test.todo('is planned');

test('races', async () => expect(await isReadInTime()).toBe(true));
test('races with its timeout', { timeout: 200 }, async () => void ((await isReadInTime()) || (await sleep(300))));
test('races with a rejection', async () => {
  if (!(await isReadInTime())) Promise.reject(new Error('nothing handles this'));
});
test('fails', () => expect(1).toBe(2));
test('fails by its timeout', { timeout: 50 }, () => sleep(100));
test('needs a child', () => spawn('git'));

describe.concurrent('together', () => {
  let value = 0;
  test('writes', async () => void ((await promises.stat('.')) && (value = 1)));
  test('races', async () => (await sleep(5), expect(value).toBe(1)));
});

describe('left over', () => {
  let cache;
  afterAll(() => expect(cache).toBeDefined());
  test('starts a load', () => void readFile('package.json', () => (cache = 'old')));
  test('waits', () => sleep(2));
  test('races', async () => {
    cache = 'new';
    await sleep(30);
    expect(cache).toBe('new');
  });
});

describe('broken', () => {
  beforeAll(() => Promise.reject(new Error('no fixture')));
  test('fails', () => {});
});
