const { stat } = require('node:fs');

suite('old', () => {
  test('is in its own folder', () => require('node:assert').ok(process.cwd().endsWith('old')));
  test('races', (done) => {
    let isRead = false;
    stat('.', () => (isRead = true));
    setTimeout(() => done(isRead ? undefined : new Error('not read')), 5);
  });
});
