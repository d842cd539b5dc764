// about: A write larger than the buffers of the connection waits until the peer reads.
// order: fixed
const net = require('node:net');

const SIZE = 6 * 1024 * 1024;
let reading = false;
const server = net.createServer((peer) => {
  let count = 0;
  setTimeout(() => {
    reading = true;
    peer.on('data', (chunk) => (count += chunk.length));
  }, 20);
  peer.on('end', () => server.close(() => console.log('received everything:', count === SIZE)));
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    console.log('room for more:', socket.write(Buffer.alloc(SIZE), () => console.log('written, peer is reading:', reading)));
    socket.on('drain', () => console.log('drain')).on('drain', () => socket.end());
  });
  socket.resume();
});
