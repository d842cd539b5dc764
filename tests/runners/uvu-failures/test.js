const { suite, test } = require('uvu');
const assert = require('uvu/assert');

test('differs', () => assert.equal({ a: 1 }, { a: 2 }));
test('passes after a failure', () => {});
test.run();

const broken = suite('broken');
broken.before.each(() => {
  throw new Error('the hook broke');
});
broken('has a broken hook', () => {});
broken.run();
