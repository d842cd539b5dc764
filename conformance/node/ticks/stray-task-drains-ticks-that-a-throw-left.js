// about: Ticks that a throw has left wait for the next callback, which may be one of Node's own tasks.
// order: free
const lines = [];
process.on('exit', () => console.log(lines.join('\n')));
process.on('uncaughtException', () => lines.push('uncaught'));
require('node:fs').stat('.', () => {
  setImmediate(() => lines.push('immediate'));
  process.nextTick(() => {
    throw new Error();
  });
  process.nextTick(() => lines.push('tick'));
});
