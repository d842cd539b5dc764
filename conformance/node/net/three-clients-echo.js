// about: Three clients of an echo server are served side by side.
// order: free
const net = require('node:net');

let accepted = 0;
const server = net.createServer((peer) => {
  console.log('accept');
  peer.pipe(peer);
  if (++accepted === 3) server.close(() => console.log('server closed'));
});
server.listen(0, '127.0.0.1', () => {
  for (const name of 'abc') {
    const socket = net.connect(server.address().port, '127.0.0.1', () => {
      console.log(name, 'connect');
      socket.end(name);
    });
    for (const event of ['data', 'end', 'close']) socket.on(event, () => console.log(name, event));
  }
});
