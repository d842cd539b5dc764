// about: A look-up with several answers is tried address by address, and fails with all their errors.
// order: fixed
const net = require('node:net');

const lookup = (host, options, callback) => process.nextTick(callback, null, ['127.0.0.2', '127.0.0.1'].map((address) => ({ address, family: 4 })));

const server = net.createServer((peer) => peer.end()).listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const socket = net.connect({ host: 'service', port, lookup }, () => console.log('connected to', socket.remoteAddress));
  for (const event of ['connectionAttempt', 'connectionAttemptFailed']) socket.on(event, (address) => console.log(event, address));
  socket.resume().on('close', () => {
    server.close();
    net.connect({ host: 'service', port, lookup }).on('error', (error) => console.log(error.name, error.code, error.errors.length));
  });
});
