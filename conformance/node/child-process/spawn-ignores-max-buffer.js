// about: `spawn` does not look at `maxBuffer`, for which execa passes a list. `spawnSync` does.
// order: fixed
const { spawn, spawnSync } = require('node:child_process');

spawn('echo', [], { maxBuffer: [1, 2] }).on('close', (code) => console.log('closed', code));
try {
  spawnSync('echo', [], { maxBuffer: [1, 2] });
} catch {
  console.log('refused');
}
