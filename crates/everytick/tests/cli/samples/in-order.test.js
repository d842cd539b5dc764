const assert = require('node:assert');
const { stat } = require('node:fs/promises');
const test = require('node:test');
const { setTimeout } = require('node:timers/promises');

let isLoaded = false;

test('starts to load', () => {
  stat('.').then(() => (isLoaded = true));
});

test('has loaded', async () => {
  await setTimeout(5);
  assert.ok(isLoaded);
});
