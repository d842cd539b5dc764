// about: Node's own tasks can wake the loop, so an unreferenced immediate may run before what poll was waiting for.
// order: free
const lines = [];
process.on('exit', () => console.log(lines.join('\n')));
setTimeout(() => {
  require('node:crypto').pbkdf2('', '', 20_000, 8, 'sha1', () => lines.push('pool'));
  setImmediate(() => lines.push('immediate')).unref();
});
