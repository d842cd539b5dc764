import { jest } from '@jest/globals';
import { stat } from 'node:fs/promises';

jest.unstable_mockModule('./name.js', () => ({ name: 'mocked' }));
const { name } = await import('./name.js');

test('imports the mock', () => {
  expect([name, import.meta.url.endsWith('/a.test.js')]).toEqual(['mocked', true]);
});

test('has a race', async () => {
  const timeout = new Promise((resolve) => setTimeout(resolve, 10, 'late'));
  expect(await Promise.race([stat('.'), timeout])).not.toBe('late');
});
