import { beforeEach } from 'vitest';

beforeEach(() => {
  globalThis.isSetUp = true;
});
