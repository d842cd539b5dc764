const assert = require('node:assert');

suite('options', () => {
  test('are read', () => assert.ok(globalThis.isSetUp));
  test('is too slow', (done) => setTimeout(done, 60));
  test('races', (done) => {
    let isRead = false;
    require('node:fs').stat('.', () => (isRead = true));
    setTimeout(() => done(isRead ? undefined : new Error('not read')), 5);
  });
});
