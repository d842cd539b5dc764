// about: After the main script, one of Node's own tasks usually drains what a throw has left, ahead of ports and immediates.
// order: free
const lines = [];
process.on('exit', () => console.log(lines.join('\n')));
process.on('uncaughtException', () => lines.push('uncaught'));
const { port1, port2 } = new MessageChannel();
port1.postMessage(1);
port2.once('message', () => (lines.push('message'), port2.close()));
process.nextTick(() => {
  throw new Error();
});
process.nextTick(() => (lines.push('tick'), setImmediate(() => lines.push('immediate')).unref()));
