// about: Mocks record their calls and are restored after their test. Mock timers move the clock first and then run what is due.
// order: fixed
require('./res/steady.js');
const { test } = require('node:test');
const timers = require('node:timers/promises');

const seen = [];
const object = { value: 1, double: (number) => 2 * number };

test('functions', (t) => {
  const add = t.mock.fn(
    (a, b) => a + b,
    (a, b) => a * b,
    { times: 2 },
  );
  add.mock.mockImplementationOnce(() => 'once', 3);
  seen.push(
    [add(2, 3), add(2, 3), add(2, 3), add(2, 3)],
    add.mock.callCount(),
    add.mock.calls[0].arguments,
    add.length,
  );
  t.mock.method(object, 'double', () => 0);
  const property = t.mock.property(object, 'value', 5);
  seen.push(object.double(4), object.double.mock.calls[0].this === object, object.value, property.mock.accessCount());
});

test('timers', async (t) => {
  seen.push(object.double(4), object.value);
  t.mock.timers.enable({ now: 5 });
  setTimeout(() => seen.push(`timeout ${Date.now()}`), 10);
  setImmediate(() => seen.push('immediate'));
  const interval = setInterval(() => seen.push('interval'), 4);
  t.mock.timers.tick(13);
  clearInterval(interval);
  const slept = timers.setTimeout(1000, 'slept');
  t.mock.timers.runAll();
  seen.push(await slept, new Date().toISOString());
});

test('what was seen', (t) => t.diagnostic(JSON.stringify(seen)));
