// about: Unreferenced servers and sockets hold nothing, but connecting does.
// order: fixed
const net = require('node:net');

const server = net.createServer((peer) => peer.unref()).unref();
server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1', () => console.log('connected')).unref().setTimeout(60_000, () => console.log('timeout'));
});
process.on('exit', () => console.log('exit, listening:', server.listening));
