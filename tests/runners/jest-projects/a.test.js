import { stat } from 'node:fs/promises';
import { jest } from '@jest/globals';

jest.unstable_mockModule('./name.js', () => ({ name: 'mock' }));
const { name } = await import('./name.js');

test('mocks a module', () => expect(name).toBe('mock'));
test('reads', async () => expect(await Promise.race([stat('.'), new Promise((wake) => setTimeout(wake, WAIT))])).toBeDefined());
