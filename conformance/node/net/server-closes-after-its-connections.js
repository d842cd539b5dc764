// about: A server's close event waits for its last connection, and connections over the limit are dropped.
// order: fixed
const net = require('node:net');

let held;
const server = net.createServer((peer) => {
  held = peer;
  net.connect(server.address().port, '127.0.0.1').resume();
});
server.maxConnections = 1;
server.on('drop', ({ localAddress }) => {
  console.log('dropped at', localAddress);
  server.close(() => console.log('server closed'));
  server.getConnections((_, count) => {
    console.log('connections:', count);
    setImmediate(() => {
      console.log('destroying');
      held.on('close', () => console.log('connection closed')).destroy();
    });
  });
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
