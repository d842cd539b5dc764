'use strict';

const { join } = require('node:path');
const { readTitle, readTitles } = require('../src/notes.js');

const FOLDER = join(__dirname, 'notes');

test('a title is the first line', async () => {
  expect(await readTitle(FOLDER, 'monday.md')).toBe('Monday');
});

test('a missing note is an error', async () => {
  await expect(readTitle(FOLDER, 'sunday.md')).rejects.toThrow('ENOENT');
});

test('titles keep their order', async () => {
  expect(await readTitles(FOLDER, ['monday.md', 'tuesday.md'])).toEqual(['Monday', 'Tuesday']);
});
