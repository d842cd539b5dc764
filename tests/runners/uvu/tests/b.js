const { test } = require('uvu');
const assert = require('uvu/assert');

test('is not run', assert.unreachable);
test.only('is the only one', () => {});
test.run();
