'use strict';
// The global `navigator`. Packages tell Node by its `userAgent`.

const { defaultLocale } = require('#web/intl/locales.native');
const process = require('./process.js');
const { parallelism } = require('./process.native');

class Navigator {
  get hardwareConcurrency() {
    return parallelism();
  }

  get language() {
    return defaultLocale();
  }

  get languages() {
    return [this.language];
  }

  get platform() {
    return 'Linux x86_64';
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node, 10)}`;
  }
}

module.exports = { Navigator, navigator: new Navigator() };
