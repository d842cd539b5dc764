// about: A child's `spawn` comes on a tick, and its `close` after its exit and after the end of both its pipes.
// order: free
const { spawn } = require('child_process');
const child = spawn(process.execPath, ['-e', 'console.log("out"); process.exitCode = 4']);
for (const event of ['spawn', 'exit', 'close']) child.on(event, (...given) => console.log(event, ...given));
child.stdout.on('data', (data) => console.log('data', JSON.stringify(`${data}`)));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
