'use strict';
// What Node's own flags have set for this thread. `process/flags.js` fills it in.

const options = {
  /** Every flag, with its long name: those of `NODE_OPTIONS` first. @type {[name: string, value: string][]} */
  flags: [],
  /** @type {string[]} */
  require: [],
  /** @type {string[]} */
  import: [],
  /** @type {string[]} */
  loader: [],
  /** Besides those that always hold. @type {string[]} */
  conditions: [],
  /** The folders in `NODE_PATH`, as it was when the thread started. @type {string[]} */
  sharedFolders: [],
  printsResult: false,
  runsTests: false,
  /** Of code that is in no file. Empty if its syntax decides. */
  inputType: '',
  addons: true,
  preserveSymlinks: false,
  preserveSymlinksMain: false,
  detectModule: true,
  requireModule: true,
  importMetaResolve: false,
  stripTypes: true,
  transformTypes: false,
  testModuleMocks: false,
  vmModules: false,
  unhandledRejections: 'throw',
  warnings: true,
  /** Codes and names. @type {string[]} */
  disableWarning: [],
  maxHttpHeaderSize: 16 * 1024,
  insecureHttpParser: false,
};

module.exports = { options };
