// about: A signal ends a child, unless the child listens for it.
// order: fixed
const { spawn } = require('child_process');
const { once } = require('events');
const WAITS = 'const timer = setInterval(() => {}, 1000); console.log("ready");';
(async () => {
  for (const [source, signal] of [
    [WAITS, undefined],
    [`process.on('SIGTERM', () => (clearInterval(timer), process.exitCode = 7)); ${WAITS}`, 'SIGTERM'],
    [`process.on('SIGTERM', () => {}); ${WAITS}`, 'SIGKILL'],
    [`${WAITS} for (;;);`, 'SIGINT'],
  ]) {
    const child = spawn('node', ['-e', source]);
    await once(child.stdout, 'data');
    console.log(child.kill(0), child.kill(signal), await once(child, 'close'), child.kill());
  }
  const failing = spawn('no-such-program');
  failing.on('error', (error) => console.log(error.message, error.path, failing.pid)).on('close', console.log);
})();
