// about: A sleep stands in for "the settings have loaded". That holds on a quiet machine.
// order: free
const assert = require('node:assert');
const { readFile } = require('node:fs');

let settings;
readFile(`${__dirname}/res/settings.json`, (error, text) => (settings = JSON.parse(text)));

setTimeout(() => {
  assert.ok(settings, 'the settings have not loaded');
  console.log(settings.greeting);
}, 20);
