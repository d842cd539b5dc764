// about: A socket that has ended its own side reads the data and the end of the other.
// order: free
const net = require('node:net');

const server = net.createServer((peer) => peer.resume().end('bye'));
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1').end();
  socket.on('data', () => {
    console.log('data');
    setImmediate(() => console.log('immediate'));
  });
  socket.on('end', () => console.log('end'));
  socket.on('close', () => server.close(() => console.log('server closed')));
});
