// about: Destroying a socket fails a write that waits, before the close event; connecting stops silently.
// order: fixed
const net = require('node:net');

const server = net.createServer((peer) => peer.on('error', () => {}).unref());
server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const early = net.connect(port, '127.0.0.1', () => console.log('connected'));
  early.write('x', (error) => console.log('early write:', error.code));
  early.destroy().on('close', () => {
    console.log('early close');
    const socket = net.connect(port, '127.0.0.1', () => {
      socket.write(Buffer.alloc(8 * 1024 * 1024), (error) => console.log('waiting write:', error?.code));
      socket.write('x', (error) => console.log('buffered write:', error.code));
      socket.destroy().on('close', () => console.log('close'));
      setImmediate(() => console.log('immediate'));
      server.close();
    });
  });
});
