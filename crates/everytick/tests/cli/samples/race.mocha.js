const assert = require('node:assert');
const { stat } = require('node:fs/promises');

describe('a cache', () => {
  const seen = [];
  before(() => new Promise((resolve) => setTimeout(resolve, 2)));

  it('starts to fill', (done) => {
    stat('.').then(() => seen.push('stat'));
    setTimeout(done, 1);
  });

  it('answers in time', async () => {
    const late = new Promise((resolve) => setTimeout(resolve, 10, 'late'));
    assert.notEqual(await Promise.race([stat('.'), late]), 'late');
  });
});
