// about: A client that names localhost looks it up, connects, sends what was written meanwhile, and ends.
// order: fixed
const net = require('node:net');

const server = net.createServer({ allowHalfOpen: true }, (peer) => peer.resume().on('end', () => peer.end(peer.remoteAddress)));
server.listen(0, () => {
  const socket = net.connect({ port: server.address().port, family: 4 });
  for (const event of ['lookup', 'connectionAttempt', 'connect', 'ready', 'finish', 'end', 'close']) {
    socket.on(event, () => console.log(event, socket.readyState, socket.pending, socket.bytesWritten));
  }
  socket.write('one', () => console.log('wrote one'));
  socket.end('two', () => console.log('ended', socket.remoteAddress, socket.localFamily));
  let reply = '';
  socket.on('data', (chunk) => (reply += chunk));
  socket.on('close', () => server.close(() => console.log(reply, socket.bytesRead, socket.remoteAddress, socket.address())));
});
