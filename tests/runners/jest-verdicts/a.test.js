const { readFile, promises } = require('node:fs');
const { isReadInTime, sleep } = require('@/time.js');

test('is set up', () => expect([process.env.GREETING, process.env.PREPARED, isSetUp]).toEqual(['hello', 'yes', true]));
test.each([1, 2])('has case %i', (number) => expect(number).toBeLessThan(3));
test.failing('is known to be wrong', () => expect(1).toBe(2));
test('adds up many delays', async () => {
  for (let turn = 0; turn < 4; turn++) await promises.stat('.');
}, 10);
test.skip('is skipped', () => {});
test.todo('is planned');

test('races', async () => expect(await isReadInTime()).toBe(true));
test('races with its timeout', async () => void ((await isReadInTime()) || (await sleep(300))), 200);
test('fails', () => expect(1).toBe(2));
test('fails by its timeout', () => sleep(100), 50);
test('fails by its count', () => expect.assertions(1));
test('fails with no snapshot', () => expect(1).toMatchSnapshot());
test('needs a child', () => require('node:child_process').spawn('git'));

describe('together', () => {
  let value = 0;
  test.concurrent('writes', async () => void ((await promises.stat('.')) && (value = 1)));
  test.concurrent('races', async () => (await sleep(5), expect(value).toBe(1)));
});

describe('left over', () => {
  let cache;
  afterAll(() => expect(cache).toBeDefined());
  test('starts a load', () => void readFile(__filename, () => (cache = 'old')));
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
