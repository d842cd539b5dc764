const assert = require('node:assert');
const { lookup } = require('node:dns/promises');
const test = require('node:test');

test('the first asked is the first answered', async () => {
  assert.equal(await Promise.race(['a', 'b'].map((name) => lookup('localhost').then(() => name))), 'a');
});
