const test = require('tape');

test('is not run', async (t) => t.fail());
test.only('is the only one', async (t) => t.pass());
test('is not run either', async (t) => t.fail());
