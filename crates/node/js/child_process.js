'use strict';
// `node:child_process`.

const { ChildProcess, fork, spawn } = require('./child_process/child-process.js');
const { exec, execFile } = require('./child_process/exec.js');
const { execFileSync, execSync, spawnSync } = require('./child_process/sync.js');

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
