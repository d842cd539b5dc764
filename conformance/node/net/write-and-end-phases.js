// about: A small write calls back on a tick; end finishes in the pending phase, after poll and before immediates.
// order: fixed
const net = require('node:net');

const server = net.createServer({ allowHalfOpen: true }, (peer) => peer.resume().on('end', () => peer.end()));
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    setImmediate(() => console.log('immediate'));
    Promise.resolve().then(() => console.log('microtask'));
    console.log('room for more:', socket.write('x', () => console.log('written')));
    socket.end(() => console.log('finished'));
  });
  socket.resume().on('close', () => server.close());
});
