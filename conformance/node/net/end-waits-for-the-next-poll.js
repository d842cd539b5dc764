// about: When data and the end are both waiting, the end is read a turn after the data.
// order: free
const net = require('node:net');

const server = net.createServer({ pauseOnConnect: true, allowHalfOpen: true }, (peer) => {
  peer.on('end', () => {
    console.log('end');
    peer.end();
    server.close();
  });
  server.peer = peer;
});
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1').resume();
  socket.end('x', function startReading() {
    if (!server.peer) return setTimeout(startReading, 1);
    setTimeout(() => {
      server.peer.on('data', () => {
        console.log('data');
        setImmediate(() => console.log('immediate'));
      }).resume();
    }, 50);
  });
});
