// about: One turn of Node's loop: poll, pending callbacks, check, close, timers. Ticks and microtasks come in between.
// order: free
const net = require('node:net');

const server = net.createServer((socket) => {
  console.log('poll: connection');
  setTimeout(() => console.log('timers: timeout'), 1);
  socket.on('close', () => console.log('close: socket'));
  setImmediate(() => {
    console.log('check: immediate');
    socket.destroy();
    server.close();
  });
  socket.end(() => console.log('pending: shutdown'));
  Promise.resolve().then(() => console.log('  microtask'));
  process.nextTick(() => console.log('  tick'));
  // So that the timeout is due by the end of this turn.
  const end = Date.now() + 3;
  while (Date.now() < end);
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
