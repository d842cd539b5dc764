const { describe, it, test } = require('node:test');

test('passes #1', (t) => t.diagnostic('a note'));
describe('a suite', () => {
  it('fails', () => {
    throw new TypeError('wrong');
  });
  it.skip('is skipped');
});
test('is slow', { timeout: 5 }, () => new Promise((resolve) => setTimeout(resolve, 100)));
