// about: What a test leaves in the microtask queue gets a fixed number of turns before its plan is checked and the next test starts.
// order: fixed
const { test } = require('node:test');

const seen = [];
const { write } = process.stdout;
process.stdout.write = () => true;
process.on('exit', () => write.call(process.stdout, `${seen.join('\n')}\n`));

let turns = 0;
const count = () => void (++turns < 200 && queueMicrotask(count));
const note = (name) => () => void seen.push(`${name} at ${turns}`);
queueMicrotask(count);

test('first', note('first'));
test('async', async () => note('async')());
test('callback', (t, done) => done(note('callback')()));
test('after', (t) => t.after(note('after hook')));
test('subtest', (t) => void t.test('sub', note('sub')).then(note('sub has ended')));
test('plan', (t) => {
  t.plan(4);
  (function again(left) {
    if (left > 0) queueMicrotask(() => again(left - 1, t.assert.ok(true)));
  })(4);
});
test('last', note('last'));
