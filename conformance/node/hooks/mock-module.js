// about: mock.module replaces CommonJS, ES, JSON and built-in modules for both require and import, until it is restored.
// order: fixed
const { Worker } = require('node:worker_threads');

new Worker('./res/dual/mocks.mjs', { execArgv: ['--experimental-test-module-mocks', '--no-warnings'] });
