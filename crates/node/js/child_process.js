'use strict';
// `node:child_process`.

const { ChildProcess, fork, spawn } = require('./child_process/child-process.js');
const { execFileSync, execSync, spawnSync } = require('./child_process/sync.js');

module.exports = Object.assign(require('./child_process/exec.js'), {
  ChildProcess,
  execFileSync,
  execSync,
  fork,
  spawn,
  spawnSync,
});
