'use strict';

const { readFile } = require('node:fs/promises');
const { join } = require('node:path');

/** @param {string} folder @param {string} name */
async function readTitle(folder, name) {
  const text = await readFile(join(folder, name), 'utf8');
  return text.split('\n')[0].replace(/^# /, '');
}

/** @param {string} folder @param {string[]} names @returns {Promise<string[]>} In the order of the names. */
async function readTitles(folder, names) {
  const titles = [];
  await Promise.all(names.map(async (name) => titles.push(await readTitle(folder, name))));
  return titles;
}

module.exports = { readTitle, readTitles };
