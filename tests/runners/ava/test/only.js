import test from 'ava';

test.only('is the only one', (t) => t.pass());
test('is not run', (t) => t.fail());
