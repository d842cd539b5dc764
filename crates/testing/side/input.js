'use strict';
// Reads the questions. It is a thread of its own, so that it notices the end of everytick even if a config never returns.

const { rmSync } = require('node:fs');
const { Socket } = require('node:net');
const { createInterface } = require('node:readline');
const { parentPort } = require('node:worker_threads');

createInterface({ input: new Socket({ fd: 0, writable: false }) })
  .on('line', (question) => parentPort?.postMessage(question))
  .on('close', () => {
    rmSync(__dirname, { recursive: true, force: true });
    process.kill(-process.pid, 'SIGKILL');
  });
