// about: When a tick of the main script throws, the other ticks wait for the first callback of the loop.
// order: fixed
const lines = [];
process.on('exit', () => console.log(lines.join('\n')));
process.on('uncaughtException', () => lines.push('uncaught'));
setTimeout(() => lines.push('timeout'));
process.nextTick(() => {
  throw new Error();
});
process.nextTick(() => lines.push('tick'));
for (const end = Date.now() + 40; Date.now() < end;);
