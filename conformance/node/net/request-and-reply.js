// about: Both ends of one exchange, event by event.
// order: free
const net = require('node:net');

function watch(name, socket) {
  for (const event of ['connect', 'data', 'end', 'finish', 'close']) socket.on(event, () => console.log(name, event));
  return socket;
}

const server = net.createServer((peer) => {
  console.log('server connection');
  watch('server', peer).on('data', () => peer.write('pong'));
  server.close(() => console.log('server closed'));
});
server.listen(0, () => {
  const socket = watch('client', net.connect(server.address().port, '127.0.0.1'));
  socket.on('data', () => socket.end()).write('ping');
});
