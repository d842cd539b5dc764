'use strict';

const assert = require('node:assert/strict');
const { join } = require('node:path');
const { describe, it } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { Settings } = require('../src/settings.js');

const FILE = join(__dirname, '../settings.json');

describe('settings', () => {
  it('start with the defaults', () => {
    assert.equal(new Settings(FILE).values.theme, 'light');
  });

  it('come from the file', async () => {
    const settings = new Settings(FILE);
    await sleep(20);
    assert.equal(settings.values.theme, 'dark');
  });

  it('keep the defaults if there is no file', async () => {
    const settings = new Settings(`${FILE}.missing`);
    await settings.loaded;
    assert.equal(settings.values.theme, 'light');
  });
});
