'use strict';

const fs = require('node:fs');

class Settings {
  values = { theme: 'light' };

  /** @param {string} path */
  constructor(path) {
    /** @type {Promise<void>} */
    this.loaded = new Promise((resolve) => {
      fs.readFile(path, 'utf8', (error, text) => {
        if (!error) Object.assign(this.values, JSON.parse(text));
        resolve();
      });
    });
  }
}

module.exports = { Settings };
